#pragma once

#include "automata/machine.h"
#include "base/bits.h"

/* What it takes to write a machine down, and the outputs that it gets wrong. */

/* Of where `transitions` transitions lead, among `states` states. */
Bits description_of_targets(uint32_t states, uint64_t transitions);

/* The same for a machine's defined transitions, by a code that learns its habits as it goes: how often a
 * transition is parallel to another or a loop, and which states much leads to. */
Bits description_of_habitual_targets(const Machine *machine);

/* Of one wrong output beyond a right one, when a share `noise` of them is wrong. */
Bits description_of_error(double noise, uint32_t outputs);
