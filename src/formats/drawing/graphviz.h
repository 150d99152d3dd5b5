#pragma once

#include <glib.h>
#include <stdbool.h>

/* Lays out DOT text and appends the picture; `type` is one of Graphviz's, such as "svg". This runs `dot`,
 * because linking its layout and font libraries would slow every start of the program. */
bool graphviz_render(const GString *dot_text, const char *type, GString *out, GError **error);
