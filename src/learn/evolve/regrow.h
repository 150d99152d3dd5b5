#pragma once

#include "base/random.h"
#include "learn/evolve/effort.h"
#include "learn/evolve/sample_tree.h"
#include "learn/merge/fold.h"

/* False under noise, and for a sample with more evidence than a fold can count. */
bool regrow_suits(const SampleTree *tree);

/* A fold for `regrow`, which weighs evidence by the tree's output model. */
Fold *regrow_fold_new(const SampleTree *tree);

typedef struct {
    uint32_t states; /* a guess at the target's */
    uint32_t width;
    uint32_t most_states;
    uint32_t wide_levels; /* after this many decisions the beam narrows; 0 for never */
} RegrowPlan;

/* Makes those merges of `guide` that the sample allows; it may be partial or NULL. Then decides the rest by
 * a beam search for the most probable machine. Returns the smallest consistent machine that it comes to, or
 * NULL. Leaves the fold as a tree. */
Machine *regrow(Fold *fold, const BitTables *tables, const Machine *guide, const RegrowPlan *plan,
                Random *random, Effort *effort);
