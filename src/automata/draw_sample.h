#pragma once

#include "automata/sample.h"
#include "base/random.h"

typedef enum {
    DESIGN_RANDOM,         /* walks on defined transitions; for DFAs, distinct words drawn uniformly */
    DESIGN_COVER,          /* for each transition, a shortest way there, then `length` random steps */
    DESIGN_CHARACTERISTIC, /* enough to pin the target down; ignores `sequences` and `length` */
    DESIGN_STAMINA,        /* walks and edited walks of a DFA, with tests of their own; ignores the same */
} Design;

/* "random", "cover", "characteristic", "stamina", then NULL. */
const char *design_name(size_t design);

typedef struct {
    Design design;
    uint32_t sequences;
    /* Of a walk, or the longest word. NONE picks the default: 30, for words Abbadingo's 2 log2(n) + 3,
     * for covers 0. */
    uint32_t length;
    bool structurally_complete; /* redraw until every transition is used and a word ends in every state */
    double noise;               /* the chance that an output is replaced by another */
    double sparsity;            /* STAMINA's: the percentage of its training words that is kept */
} SampleShape;

/* A sparsity of up to 1 is meant as a share. */
static inline double sparsity_percent(double stated)
{
    return stated <= 1 ? 100 * stated : stated;
}

/* Fails when the shape is impossible for this target, or past the limits. */
Sample *draw_sample(const Machine *target, const SampleShape *shape, Random *random, GError **error);

/* Also gives the tests of a design that brings its own, and otherwise leaves `*tests` alone. */
Sample *draw_sample_with_tests(const Machine *target, const SampleShape *shape, Random *random,
                               Sample **tests, GError **error);

/* Those of its checks that need no more of the target than this. */
bool draw_sample_check(Kind kind, uint32_t inputs, const SampleShape *shape, GError **error);

/* The sequences on which accuracy is measured. They depend on the target and the stream alone. */
Sample *draw_test_set(const Machine *target, Random *random);

/* The part of a test set that counts after learning from `sample`: for DFAs its unseen words, at most 1,800
 * and perhaps none; otherwise all of it. */
Sample *test_set_unseen(const Sample *test_set, const Sample *sample);
