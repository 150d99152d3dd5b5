#pragma once

#include "learn/evolve/sample_tree.h"

/* A machine that follows the whole sample, and without noise is consistent with it. Immutable and counted by
 * reference, so threads share it. */
typedef struct {
    Machine *machine;  /* with only the transitions that the sample takes */
    uint64_t *traffic; /* by transition: the labels that lie ahead of its steps */
    Bits cost;         /* of writing down the machine and its errors */
    uint32_t weak;     /* transitions that the sample takes only once or twice */
    bool explains;     /* that is clearly less than writing down the sample: it is no fit by chance */
} Individual;

/* Takes over `machine`. */
Individual *individual_new(const SampleTree *tree, Machine *machine);
Individual *individual_ref(Individual *individual);
void individual_unref(Individual *individual);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Individual, individual_unref)

/* Makes `*holder` hold `individual` instead. Either may be NULL, as everywhere here. */
void individual_assign(Individual **holder, Individual *individual);

static inline bool individual_explains(const Individual *individual)
{
    return individual && individual->explains;
}

/* Negative when `a` is fitter. Without noise that is smaller, then cheaper. With noise it is within
 * `max_states` (if not 0), then cheaper. NULL is less fit than any. */
int individual_compare(const SampleTree *tree, uint32_t max_states, const Individual *a, const Individual *b);

/* The most states that a complete machine can have and still be cheaper than the sample. */
uint32_t individual_most_explaining_states(const SampleTree *tree);
