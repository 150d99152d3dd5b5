#pragma once

#include "learn/evolve/constants.h"
#include "learn/evolve/sample_tree.h"
#include "learn/meter.h"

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
    uint64_t *traffic; /* by transition, at the last census: the labels that lie ahead of its steps */
    Relabelling *laid;
    uint32_t laid_count;
    Bits laid_cost;
} Rewiring;

/* Copies `machine`, which must be consistent with the tree. */
Rewiring *rewiring_new(const SampleTree *tree, const Machine *machine);
void rewiring_free(Rewiring *rewiring);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rewiring, rewiring_free)

typedef struct {
    uint32_t target;
    Bits cost; /* of the labels that it puts in empty slots */
} Rewire;

/* Lists in order the states that `transition` can lead to, the present one too, and returns how many. */
uint32_t rewiring_options(Rewiring *rewiring, uint32_t transition, Rewire *options);

/* `target` must be one of the options. */
void rewiring_set(Rewiring *rewiring, uint32_t transition, uint32_t target);

/* Leads a transition that the sample does not take. */
static inline void rewiring_guess(Rewiring *rewiring, uint32_t transition, uint32_t target)
{
    rewiring->machine->next[transition] = target;
}

void rewiring_take_census(Rewiring *rewiring);

/* Whether it was in use at the last census, yet not so busy that it hardly ever has a second option. */
static inline bool rewiring_is_doubtful(const Rewiring *rewiring, size_t transition)
{
    return rewiring->traffic[transition] && rewiring->traffic[transition] <= DOUBTFUL_TRAFFIC;
}

/* Charges the work so far and the next listing of options. Returns whether to go on. */
bool rewiring_admit(Rewiring *rewiring, Meter *meter, uint64_t quota);
