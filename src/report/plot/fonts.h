#pragma once

#include <glib.h>

/* What the installed fonts can draw. For a character that none has, gnuplot's PNG and PDF terminals paint
 * Pango's placeholder over the whole picture. */
typedef struct Fonts Fonts;

Fonts *fonts_new(void);
void fonts_free(Fonts *fonts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fonts, fonts_free)

/* `text` on one line, with [U+0E01] and the like for such characters. The caller frees it. */
char *fonts_spell(Fonts *fonts, const char *text);
