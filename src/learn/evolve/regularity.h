#pragma once

#include "automata/machine.h"
#include "base/bits.h"

/* The bits of a Mealy machine's defined transitions, by a code for designed machines: a state is mostly like
 * some earlier one, or answers all inputs alike, and transitions with one output tend to share their target.
 * Takes time for each transition and each state or input. */
Bits regularity_cost(const Machine *numbered);
