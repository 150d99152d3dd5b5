#pragma once

#include "automata/machine.h"
#include "base/bits.h"

/* What it takes to write a machine down, and the outputs that it gets wrong. */

/* Of where `transitions` transitions lead, among `states` states. */
Bits description_of_targets(uint32_t states, uint64_t transitions);

/* Of one wrong output beyond a right one, when a share `noise` of them is wrong. */
Bits description_of_error(double noise, uint32_t outputs);
