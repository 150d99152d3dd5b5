#pragma once

#include "base/random.h"
#include "learn/evolve/walks/walk_fold.h"
#include "learn/meter.h"

/* Greedy merging of walks from the bare tree. The transitions of `guide`, which may be NULL, are made first.
 * Each open edge, the busiest first, then leads to the state that saves most, give or take `jitter`, or to a
 * new one. `former` is optional, and says where the guide's undefined transitions used to lead: the first new
 * state in place of a lost one takes over its transitions. Returns false if the meter stops or the machine
 * outgrows `most_states`. */
typedef struct {
    const Machine *guide, *former;
    Bits violation_cost, jitter;
    uint32_t most_states;
} WalkGrowth;

bool walk_growth_run(WalkFold *fold, const WalkGrowth *growth, Random *random, Meter *meter);
