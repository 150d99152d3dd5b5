#pragma once

#include "formats/drawing/diagram.h"

/* The texts of a picture, in DOT. They are the same between quotes and in HTML-like labels, but for line
 * ends. */

/* A user's text, cut off if it is very long. */
void label_text(GString *out, const char *text);

void label_state_name(GString *out, const Machine *machine, uint32_t state);
void label_output(GString *out, const Diagram *diagram, uint32_t output);

/* The lines of a labelled arrow: "a, b / x" for each of the rules that it stands for. */
void label_arrow(GString *out, const Diagram *diagram, uint32_t from, uint32_t to);

/* A table with the state's name, and a row for each of its rules. */
void label_card(GString *out, const Diagram *diagram, uint32_t state, const bool *sink);

/* A table with the signals' names, the `notes`, which are lines of DOT, the usual rules and the key. Nothing
 * if there is none of these. */
void label_legend(GString *out, const Diagram *diagram, const GPtrArray *notes, const bool *sink);
