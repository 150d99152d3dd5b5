#pragma once

#include "learn/evolve/individual.h"
#include "learn/evolve/space.h"

/* What the fittest machine has achieved so far, which decides where work is likely to pay. */
typedef enum {
    STANDING_TRACES, /* nothing explains a sample with two inputs and outputs all along */
    STANDING_WIDE,   /* nor one with more inputs, or with noisy outputs all along */
    STANDING_LONG,   /* nor one whose sequences are few and long */
    STANDING_WORDS,  /* nor a DFA's labels */
    STANDING_EXPLAINED,
    STANDING_WALKS, /* the words are best described as walks */
    STANDINGS,
} Standing;

/* Of the `fittest` under each model, the one that describes the sample in the fewest bits, or NULL. */
Individual *standing_champion(const Space *space, Individual *const *fittest);

Standing standing_of(const Space *space, Individual *const *fittest);
