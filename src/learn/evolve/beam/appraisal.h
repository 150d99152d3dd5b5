#pragma once

#include "learn/evolve/beam/core.h"
#include "learn/evolve/constants.h"

/* A further merge. Its key is a forecast of what the core is worth with it. */
typedef struct {
    Bits key;
    NodePair merge;
} CoreChild;

/* What a set of merges turned out to be. */
typedef struct {
    Bits score; /* its log posterior, counting what the other pairs promise; INT64_MIN if it failed */
    Bits evidence;
    uint64_t work, pairs;
    uint32_t child_count;
    CoreChild children[MOST_CORE_CHILDREN]; /* the best first */
    Bits rest; /* no child after those has a higher key; INT64_MIN if there is none */
} Appraisal;

/* Makes it a failure that took no work. */
void appraisal_clear(Appraisal *appraisal);

/* One serves one thread. It opens the leaves that `busy` words reach. */
typedef struct Appraiser Appraiser;

Appraiser *appraiser_new(const Endings *endings, const BitTables *tables, uint32_t busy, Bits merge_cost);
void appraiser_free(Appraiser *appraiser);

/* The keys of the children to list: above `bar`, and up to `ceiling`. */
typedef struct {
    Bits bar, ceiling;
} KeyRange;

void appraise(Appraiser *appraiser, const NodePair *merges, uint32_t count, KeyRange range,
              Appraisal *appraisal);

/* Only the evidence, or 0 if the merges fail. Adds to `*work`. */
Bits appraiser_evidence(Appraiser *appraiser, const NodePair *merges, uint32_t count, uint64_t *work);
