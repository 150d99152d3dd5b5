#pragma once

#include "learn/evolve/individual.h"
#include "learn/merge/fold.h"
#include "learn/search.h"

/* The answers of plain merging join the population, so that evolution's is never larger: EDSM's, and RPNI's,
 * for which characteristic samples are made. Where merging fails it is also slow, so it works between the
 * generations, under a limit on states that doubles each time, and is dropped once it passes the fittest. */
typedef struct {
    const SampleTree *tree;
    Search *search;
    Fold *fold; /* NULL once all is done */
    uint32_t limit;
    bool edsm_done;
} Founders;

/* Under noise there is nothing to do. */
void founders_init(Founders *founders, const SampleTree *tree, Search *search);
void founders_clear(Founders *founders);

/* Carries on, and returns a founder with at most `most_states` states if one is ready. Its last act is to
 * look for a lower bound, which it records in the search. */
Individual *founders_advance(Founders *founders, uint32_t most_states);
