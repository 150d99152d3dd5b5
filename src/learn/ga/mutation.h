#pragma once

#include "learn/ga/parts.h"

enum { MUTATION_GAPS = 256 };

/* Decides where a child mutates. */
typedef struct {
    const Encoding *encoding;
    const Layout *layout;
    uint32_t certain;    /* mutations that every child gets */
    uint32_t extra_odds; /* of one more, out of 2^32 */
    bool by_locus;
    /* Entry k: the chance, out of 2^32, that none of the next k + 1 loci mutates. */
    uint32_t spared[MUTATION_GAPS];
} Mutation;

/* A child gets `per_child` mutations at random loci, rounded up or down at random. If `per_locus` is above 0,
 * each of its loci mutates with that probability instead. */
void mutation_init(Mutation *mutation, const Encoding *encoding, const Layout *layout, double per_child,
                   double per_locus);

/* Mutates `size` genomes, at least one. */
void mutation_apply(const Mutation *mutation, Gene *genomes, uint32_t size, Random *random);
