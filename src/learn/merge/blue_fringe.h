#pragma once

#include "learn/merge/fold.h"
#include "learn/meter.h"

typedef struct {
    uint32_t max_states; /* give up rather than pass this */
} FringeRules;

/* Finishes the fold for good, from wherever it stands: promotes the oldest blue node that fits no state while
 * there is one, and otherwise makes the merge with most evidence. Ties go to the heaviest blue node, then the
 * oldest, then the oldest state. Each merge tried is one candidate for `meter`. `rules` may be NULL. Returns
 * false, with the fold unfinished, when it gave up or the meter stopped. */
bool blue_fringe_run(Fold *fold, const FringeRules *rules, Meter *meter);
