#pragma once

#include <glib.h>

/* Appends `text` for use between DOT's double quotes. Quotes, control characters, blanks at either end and
 * the characters in `reserved` become character entities, which Graphviz draws as the characters. */
void label_escape(GString *out, const char *text, const char *reserved);

/* Replaces `out` by the text from `start` to `end`, without surrounding blanks and with escapes undone. */
void label_unescape(GString *out, const char *start, const char *end);
