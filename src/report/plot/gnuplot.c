#include "report/plot/gnuplot.h"

#include "base/error.h"
#include "formats/output.h"
#include "plan/plot_settings.h"

#include <errno.h>
#include <glib/gstdio.h>

enum { FORMATS = 3 };
#define DRAFT ".part"

struct Gallery {
    char *folder;
    GPtrArray *due[FORMATS]; /* names */
};

Gallery *gallery_new(const char *folder)
{
    Gallery *gallery = g_new(Gallery, 1);
    gallery->folder = g_strdup(folder);
    for (size_t format = 0; format < FORMATS; format++)
        gallery->due[format] = g_ptr_array_new_with_free_func(g_free);
    return gallery;
}

void gallery_free(Gallery *gallery)
{
    for (size_t format = 0; format < FORMATS; format++)
        g_ptr_array_unref(gallery->due[format]);
    g_free(gallery->folder);
    g_free(gallery);
}

static char *path_of(const Gallery *gallery, const char *name, const char *extension)
{
    return g_strdup_printf("%s/%s.%s", gallery->folder, name, extension);
}

static bool holds(const char *path, const GString *content)
{
    g_autofree char *stored = NULL;
    return g_file_get_contents(path, &stored, NULL, NULL) && g_str_equal(stored, content->str);
}

static bool save(const char *path, const GString *content, GError **error)
{
    /* Without its atomic mode, which waits for the disk, GLib 2.74 does not truncate. */
    g_unlink(path);
    return g_file_set_contents_full(path, content->str, (gssize)content->len, G_FILE_SET_CONTENTS_NONE, 0666,
                                    error);
}

bool gallery_add(Gallery *gallery, const char *name, const GString *script, const GString *data,
                 size_t format, GError **error)
{
    if (g_mkdir_with_parents(gallery->folder, 0777))
        return fail_at(error, gallery->folder, 0, "%s", g_strerror(errno));
    g_autofree char *script_path = path_of(gallery, name, "gp"), *data_path = path_of(gallery, name, "dat");
    if (!output_check_unprotected(script_path, error) || !output_check_unprotected(data_path, error))
        return false;
    bool changed = !holds(script_path, script) || !holds(data_path, data);
    for (size_t other = 0; other < FORMATS; other++) {
        g_autofree char *picture = path_of(gallery, name, plot_format_name(other));
        if (!output_check_unprotected(picture, error))
            return false;
        bool was_outdated = changed && !g_unlink(picture);
        if (was_outdated || (other == format && !g_file_test(picture, G_FILE_TEST_EXISTS)))
            g_ptr_array_add(gallery->due[other], g_strdup(name));
    }
    return !changed || (save(script_path, script, error) && save(data_path, data, error));
}

static bool run_gnuplot(const Gallery *gallery, size_t format, GError **error)
{
    g_autofree char *program = g_find_program_in_path("gnuplot");
    if (!program)
        return fail(error, "gnuplot is missing; install it (on Debian: apt install gnuplot-nox), then run "
                           "'bench plot'");
    g_autofree char *variables =
        g_strdup_printf("format = '%s'; suffix = '" DRAFT "'", plot_format_name(format));
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const char **word = (const char *[]){program, "--default-settings", "-e", variables, NULL}; *word;
         word++)
        g_strv_builder_add(builder, *word);
    for (guint i = 0; i < gallery->due[format]->len; i++) {
        g_autofree char *script = g_strconcat(gallery->due[format]->pdata[i], ".gp", NULL);
        g_strv_builder_add(builder, script);
        g_strv_builder_add(builder, "-e");
        g_strv_builder_add(builder, "unset multiplot; unset output; reset");
    }
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_autofree char *messages = NULL;
    int status;
    if (!g_spawn_sync(gallery->folder, arguments, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL,
                      &messages, &status, error))
        return false;
    g_autoptr(GError) ending = NULL;
    return g_spawn_check_exit_status(status, &ending) ||
           fail(error, "gnuplot failed: %s", *g_strstrip(messages) ? messages : ending->message);
}

bool gallery_draw(Gallery *gallery, GError **error)
{
    bool drawn = true;
    for (size_t format = 0; drawn && format < FORMATS; format++) {
        const GPtrArray *names = gallery->due[format];
        drawn = !names->len || run_gnuplot(gallery, format, error);
        for (guint i = 0; i < names->len; i++) {
            g_autofree char *picture = path_of(gallery, names->pdata[i], plot_format_name(format));
            g_autofree char *draft = g_strconcat(picture, DRAFT, NULL);
            if (drawn && g_rename(draft, picture))
                drawn = fail_at(error, picture, 0, "%s", g_strerror(errno));
            g_unlink(draft);
        }
    }
    return drawn;
}
