#pragma once

#include <glib.h>
#include <stdbool.h>

/* Plots on their way into a folder, so that gnuplot starts once for each format. */
typedef struct Gallery Gallery;

Gallery *gallery_new(const char *folder);
void gallery_free(Gallery *gallery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gallery, gallery_free)

/* Saves NAME.gp and NAME.dat. The picture is due unless it is there and both are unchanged; if they have
 * changed, so are the pictures in other formats that are there. `format` is a position of `plot_format_name`.
 */
bool gallery_add(Gallery *gallery, const char *name, const GString *script, const GString *data,
                 size_t format, GError **error);

/* Draws what is due. A picture is complete and up to date, or it is not there. */
bool gallery_draw(Gallery *gallery, GError **error);
