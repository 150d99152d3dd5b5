#pragma once

#include "base/random.h"
#include "learn/evolve/individual.h"
#include "learn/meter.h"

typedef struct {
    Machine *machine;
    int32_t votes;
} Voter;

/* Draws consistent machines by random walks from equally small `peers`, so that each gets votes as it is
 * likely to be the target. The first is a peer, and some are a little larger. Returns an array of Voter that
 * owns the machines; it is empty if the sample leaves nothing open. */
GArray *voters_gather(const SampleTree *tree, Individual *const *peers, uint32_t peer_count, uint64_t quota,
                      Random *random, Meter *meter);
