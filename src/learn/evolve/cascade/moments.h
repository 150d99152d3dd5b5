#pragma once

#include "learn/evolve/constants.h"
#include "learn/evolve/sample_tree.h"

/* Part of the sample, as bit sets of its moments. A moment is a state and the input that it reads; its
 * label is that input's answer, or in a Moore machine the state's. Immutable. */
typedef struct {
    const SampleTree *tree;
    size_t limbs;     /* of each set */
    uint64_t *ends;   /* the last moment of each sequence */
    uint64_t *inputs; /* a set for each */
    uint64_t *labels; /* the same; a prefix that sequences share is labelled once */
    Bits *n_log_n;    /* for any count of moments */
} MomentSets;

bool moments_suits(const SampleTree *tree);
/* Takes sequences in the given order while there is room, but none that shows nothing new. */
MomentSets *moments_new(const SampleTree *tree, const Sample *sample, const uint32_t *order);
void moments_free(MomentSets *moments);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MomentSets, moments_free)

/* How many are in both sets. */
uint32_t moments_count(size_t limbs, const uint64_t *a, const uint64_t *b);
