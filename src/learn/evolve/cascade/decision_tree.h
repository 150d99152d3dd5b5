#pragma once

#include "learn/evolve/cascade/flag.h"

/* The outputs of a cascade: for each question, a decision tree that tests flags. */
typedef struct {
    uint32_t question;       /* an input, or 0 if outputs belong to states */
    uint32_t tested, values; /* a bit for each flag */
    uint32_t label;          /* the most frequent */
    bool mixed;
} Leaf;

/* Of a leaf whose moments have `counts[i]` times a label that costs `costs[i]`. A mixed leaf also pays
 * `weight` for each bit of entropy. */
static inline Bits leaf_cost(const MomentSets *moments, const uint32_t *counts, const Bits *costs,
                             uint32_t size, Bits weight)
{
    Bits cost = 0, entropy = 0;
    uint32_t total = 0;
    for (uint32_t i = 0; i < size; i++) {
        cost += counts[i] ? costs[i] : 0;
        entropy -= moments->n_log_n[counts[i]];
        total += counts[i];
    }
    return cost + (entropy + moments->n_log_n[total]) * weight / BIT;
}

/* Grows the trees greedily over the first `flags` flags, and prunes them. Returns their cost, or stops once
 * that is above `bar`. */
Bits decision_trees_grow(const MomentSets *moments, const uint64_t *holds, uint32_t flags, Bits bar,
                         GArray *leaves, uint64_t *work);

/* Fills in the moments at which the flags are as `leaf` tests them. */
void leaf_moments(const Leaf *leaf, size_t limbs, const uint64_t *holds, uint64_t *within);
