#pragma once

#include "learn/method.h"

extern const Method evolve_method;

/* Runs evolve without its consensus, as a part of another search, whose limits it keeps to and which is
 * charged for it. It also stops after `evaluations`, and at `goal` states. Returns its own search. */
Search *evolve_errand(const Task *task, Search *search, uint64_t evaluations, uint32_t goal, bool homing);
