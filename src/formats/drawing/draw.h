#pragma once

#include "automata/machine.h"

/* Fills the empty `out` with DOT for the eye, not for reading back. A machine with little text has it on its
 * arrows. Any other has it in a card for each state, where no arrow can cross it. Fails on a machine too
 * large to lay out. */
bool draw_machine(const Machine *machine, bool show_all, GString *out, GError **error);

/* For drawings of other things: the start of the graph, with its style and a node called `start`. */
void draw_opening(GString *out);
