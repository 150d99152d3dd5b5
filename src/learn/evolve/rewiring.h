#pragma once

#include "learn/evolve/sample_tree.h"

typedef struct {
    uint32_t slot, output;
} Relabelling;

/* A consistent machine whose transitions are led elsewhere one at a time, all others staying as they are.
 * Outputs follow the sample. Fields are read-only. */
typedef struct {
    const SampleTree *tree;
    Machine *machine;
    uint64_t work;

    uint32_t *taken; /* by step: its transition */
    uint32_t *held;  /* by slot: the labels in it */
    uint32_t *tops, top_count;
    Relabelling *laid;
    uint32_t laid_count;
} Rewiring;

/* Copies `machine`, which must be consistent with the tree. */
Rewiring *rewiring_new(const SampleTree *tree, const Machine *machine);
void rewiring_free(Rewiring *rewiring);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rewiring, rewiring_free)

/* Lists in order the states that `transition` can lead to, the present one too, and returns how many. */
uint32_t rewiring_options(Rewiring *rewiring, uint32_t transition, uint32_t *targets);

/* `target` must be one of the options. */
void rewiring_set(Rewiring *rewiring, uint32_t transition, uint32_t target);
