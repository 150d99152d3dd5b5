#pragma once

#include "learn/evolve/individual.h"

enum { MOST_PEERS = 32 };

/* The machines that evolution keeps. Each holds a reference. */
typedef struct {
    const SampleTree *tree;
    uint32_t max_states;
    uint32_t size;
    Individual **members; /* the fittest first; NULL where there is none yet */
    /* The latest machines that were as small as the fittest: a sample of what the data leave open. */
    Individual *peers[MOST_PEERS];
    uint64_t peers_seen;
} Population;

Population *population_new(const SampleTree *tree, uint32_t max_states, uint32_t size);
void population_free(Population *population);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Population, population_free)

/* Puts `newcomer` in the place of member `position`, or as far ahead as it deserves, unless it is less fit.
 * Returns whether it is fitter than all were. */
bool population_replace(Population *population, uint32_t position, Individual *newcomer);

/* Once the fittest explains the sample, it takes the place of the least fit and of all that do not. */
void population_select(Population *population);

/* Keeps `individual`, which may be NULL, among the peers if it is one. */
void population_note_peer(Population *population, Individual *individual);
