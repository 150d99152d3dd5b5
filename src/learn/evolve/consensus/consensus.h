#pragma once

#include "base/random.h"
#include "learn/evolve/individual.h"
#include "learn/meter.h"

typedef struct {
    Individual *const *peers; /* consistent, and equally small */
    uint32_t peer_count;
    uint64_t quota; /* of work */
} ConsensusPlan;

/* A thin sample leaves many equally small machines. This draws some by random walks from the peers, lets them
 * vote on random sequences shaped like the sample's, and returns the one that it can bring nearest to the
 * vote: the best guess at the target. NULL if there is nothing to choose, or no time to. */
Machine *consensus_find(const SampleTree *tree, const Sample *sample, const ConsensusPlan *plan,
                        Random *random, Meter *meter);
