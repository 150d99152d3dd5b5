#pragma once

#include "automata/machine.h"

/* Appends DOT for the eye, not for reading back: one arrow between two states, with the inputs grouped by
 * output, dashed where the sample hardly took it. Fails on a machine too large to lay out. */
bool dot_draw(const Machine *machine, GString *out, GError **error);
