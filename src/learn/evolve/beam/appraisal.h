#pragma once

#include "learn/evolve/beam/core.h"
#include "learn/evolve/constants.h"

/* A further merge, as its greater node times 65,536 plus its lesser one. */
typedef struct {
    Bits key; /* a forecast of the score */
    uint32_t merge;
} CoreChild;

/* What a set of merges turned out to be. */
typedef struct {
    Bits score; /* its log posterior, counting what the other pairs promise; INT64_MIN if it failed */
    Bits evidence;
    uint64_t work, pairs;
    uint32_t child_count;
    CoreChild children[MOST_CORE_CHILDREN];
} Appraisal;

/* Makes it a failure that took no work. */
void appraisal_clear(Appraisal *appraisal);

/* One serves one thread. It looks at cores of `size` states. */
typedef struct Appraiser Appraiser;

Appraiser *appraiser_new(const Endings *endings, const BitTables *tables, uint32_t size, Bits merge_cost);
void appraiser_free(Appraiser *appraiser);

/* May leave out children whose keys are below `bar`. */
void appraise(Appraiser *appraiser, const NodePair *merges, uint32_t count, Bits bar, Appraisal *appraisal);

/* Only the evidence, or 0 if the merges fail. Adds to `*work`. */
Bits appraiser_evidence(Appraiser *appraiser, const NodePair *merges, uint32_t count, uint64_t *work);
