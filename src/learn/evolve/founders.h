#pragma once

#include "learn/evolve/individual.h"
#include "learn/merge/fold.h"
#include "learn/search.h"

/* The answers of plain merging are individuals too, so that evolution's is never larger: RPNI's, for which
 * characteristic samples are made, and EDSM's. Where merging fails it is also slow, so it works between the
 * generations, under a limit on states that grows each time, and is dropped once it passes the fittest. */
typedef struct {
    const SampleTree *tree;
    Search *search;
    uint32_t limit;
    bool rpni_due, edsm_due, bound_due;
    Fold *edsm; /* as far as it has come */
} Founders;

/* Under noise there is nothing to do. */
void founders_init(Founders *founders, const SampleTree *tree, Search *search);
void founders_clear(Founders *founders);

/* Each carries on, and returns its machine if that is ready. It gives up past `most_states`. */
Individual *founders_try_rpni(Founders *founders, uint32_t most_states);
Individual *founders_try_edsm(Founders *founders, uint32_t most_states);

/* Once: looks for a lower bound of up to `states`, and records it in the search. */
void founders_prove_bound(Founders *founders, uint32_t states);
