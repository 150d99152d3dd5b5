#pragma once

#include "base/random.h"
#include "learn/evolve/gibbs/quotient.h"

enum { MOST_BLOCKERS = 6 };

/* The merges that stand in the way of a graft, each by a step that ran along its edge before the move. */
typedef struct {
    uint32_t steps[MOST_BLOCKERS], count;
} Blockers;

/* For a graft that contradicts the sample and has not been restored yet: blames each clash on a quiet merge
 * on the way to it. Adds the steps that it walks to `*work`. */
void blockers_find(Blockers *blockers, const Quotient *quotient, Random *random, uint64_t *work);
