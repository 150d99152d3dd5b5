#pragma once

#include "learn/evolve/walks/walk_fold.h"
#include "learn/meter.h"

/* Greedy merging of walks from the bare tree. The transitions of `guide`, which may be NULL, are made first.
 * Each open edge, the busiest first, then leads to the state that saves most, or to a new one. */
typedef struct {
    const Machine *guide;
    /* Optional: where the guide's undefined transitions used to lead. The first new state in place of a lost
     * one takes over its transitions. */
    const Machine *former;
    Bits violation_cost;
    uint32_t most_states;
    Bits eagerness; /* what a merge may lose and still beat a new state; a quiet edge has the most */
    bool strays;    /* the first open edge may not lead where it used to */
} WalkGrowth;

/* Returns false if the meter stops or the machine outgrows `most_states`. */
bool walk_growth_run(WalkFold *fold, const WalkGrowth *growth, Meter *meter);
