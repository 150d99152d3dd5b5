#pragma once

#include "learn/evolve/output_model.h"

/* Work, beside walking a step. */
enum { WORK_PER_LINK = 3, WORK_PER_FOLDED_PAIR = 4 };

/* A node of the prefix tree, numbered depth first so that a subtree is a range. The root is step 0. */
typedef struct {
    uint32_t parent, input;
    uint32_t label; /* of the output on arriving, or NONE */
    uint32_t end;   /* its subtree is the steps from itself to end - 1 */
} TreeStep;

/* The sample as evolution sees it. Immutable: threads share it. */
typedef struct {
    const PrefixTree *prefixes;
    OutputModel *model;
    uint32_t inputs, size;
    bool mealy;
    TreeStep *steps;
    uint32_t *votes; /* by step: by how many sequences its label leads; 1 without noise */
    uint32_t *mass;  /* by step: the labels in its subtree */
    Bits raw_cost;   /* of writing every label down */
} SampleTree;

/* `prefixes` is the prefix tree of `sample`, and must outlive the result. */
SampleTree *sample_tree_new(const PrefixTree *prefixes, const Sample *sample, double noise);
void sample_tree_free(SampleTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SampleTree, sample_tree_free)

/* The state of `machine` at each step; NONE past an undefined transition. The caller frees it. */
uint32_t *sample_tree_run(const SampleTree *tree, const Machine *machine);
