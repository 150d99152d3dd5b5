#pragma once

#include "automata/machine.h"

/* Appends DOT for the eye, not for reading back: one arrow between two states, with the inputs grouped by
 * output, dashed where the sample hardly took it. Fails on a machine too large to lay out. */
bool dot_draw(const Machine *machine, GString *out, GError **error);

/* For drawings of other things: the start of the graph, with its style and a node called `start`, and a
 * user's text as part of a quoted label. */
void dot_draw_opening(GString *out);
void dot_draw_text(GString *out, const char *text);
