#pragma once

#include "experiment/problems/problem.h"

/* When the run first held an acceptable answer of at most `states` states. It must hold one at its end. */
Milestone timeline_first(const Attempt *attempt, uint32_t states);

/* The improvements of the answer and of the fitness as one array of Progress, in order of time. Each point
 * repeats what it does not change. Very many are thinned, but for the milestones in `measures`. */
GArray *timeline_new(const Attempt *attempt, const Measures *measures);
