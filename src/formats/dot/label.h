#pragma once

#include <glib.h>
#include <stdbool.h>

/* Appends `text` for use between DOT's double quotes. Quotes, control characters, blanks at either end and
 * the characters in `reserved` become character entities, which Graphviz draws as the characters. */
void label_escape(GString *out, const char *text, const char *reserved);

/* Replaces `out` by the text from `start` to `end`, without surrounding blanks and with escapes undone. */
void label_unescape(GString *out, const char *start, const char *end);

/* The lines of a label that are not blank. */
GStrv label_lines(const char *label);

/* Goes by content, since libcgraph's own mark is lost when the same text also stands in quotes. */
bool label_is_html(const char *label);

/* The text of an HTML label, with a newline for each <br/>. The caller frees it. */
char *label_without_tags(const char *label);
