#pragma once

#include "base/random.h"
#include "learn/merge/prefix_tree.h"

/* Weights are floats, but every sum has a fixed order, so all processors agree to the last bit. */
enum { SOFT_LANES = 8 };
typedef float Floats __attribute__((vector_size(SOFT_LANES * sizeof(float)), may_alias));

static inline float floats_sum(const Floats *lanes)
{
    const float *at = (const float *)lanes;
    return ((at[0] + at[4]) + (at[1] + at[5])) + ((at[2] + at[6]) + (at[3] + at[7]));
}

/* A soft machine: each transition has a chance of leading to each state, and each state of showing each label
 * of the prefix tree. It starts in state 0. A row of the table is `input * states + state`. */
typedef struct {
    const PrefixTree *tree;
    uint32_t states; /* a multiple of SOFT_LANES */
    size_t rows;
    float *next;        /* by row, then target */
    float *uses;        /* by row: the steps that its chances rest on */
    float *output;      /* by label, then state; one more label, for an unknown output, is always certain */
    float *sightings;   /* likewise: the steps that those rest on */
    float *next_slope;  /* gathered for the next update; times `next`, the expected uses */
    float *output_uses; /* gathered likewise */
    float pooling;      /* made-up uses that pull a row towards its state's other rows; 0 at first */
    float *totals;      /* scratch, by row */
} Weights;

/* Random, and far from any one machine. */
Weights *weights_new(const PrefixTree *tree, uint32_t states, Random *random);
void weights_free(Weights *weights);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Weights, weights_free)

/* `count` zeros that suit Floats, for `free`. */
float *weights_allocate(size_t count);

/* The maximisation step. `memory` is the share of the earlier counts that is kept. With `hastened`, each
 * chance moves twice as far, on a logarithmic scale. */
void weights_update(Weights *weights, float memory, bool hastened);

/* Gives the states in use a twin each, while idle states last, the least certain first. A twin mostly leads
 * to twins, so that the machine can come to remember one more bit over many steps. */
void weights_split_states(Weights *weights, Random *random);

/* The likeliest target and output of all that is in use, with compatible states joined. */
Machine *weights_harden(const Weights *weights);
