#pragma once

#include "learn/evolve/walks/walk_fold.h"
#include "learn/meter.h"

/* Softens `machine`, so that a walk may slip into any state, spare ones included. A Gibbs sampler then draws
 * each accepted word's path again and again, for about `work`. That pulls apart states which were wrongly
 * merged. Returns the transitions that the paths agree on, or NULL if the soft machine would be too large. */
Machine *soft_walks_resample(const Walks *walks, const Machine *machine, uint64_t work, Random *random,
                             Meter *meter);
