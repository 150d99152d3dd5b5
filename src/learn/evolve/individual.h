#pragma once

#include "learn/evolve/sample_tree.h"

/* What a machine describes: only the outputs, or also which words were drawn, as its random walks. A draft
 * is of walks too, but accepts some rejected words, and so cannot be the answer. A design describes the
 * outputs, and is prized for being short to write, state by state or as a cascade, however many states it
 * has. */
typedef enum { MODEL_LABELS, MODEL_WALKS, MODEL_DRAFT, MODEL_DESIGN, MODELS } Model;

/* A machine that follows the sample. Immutable and counted by reference, so threads share it. */
typedef struct {
    Machine *machine; /* with only the transitions that the sample takes */
    Model model;
    uint64_t *traffic; /* by transition: the labels that lie ahead of its steps, or the walks on it */
    Bits cost;         /* of the sample by way of the machine, less that of its inputs drawn blindly */
    uint64_t errors;
    uint32_t weak; /* transitions */
    bool regular;  /* it is clearly cheaper to write each state as a copy of another */
    bool explains; /* it costs clearly less than a fit by chance */
} Individual;

/* Both take over `machine`. The first scores it on the labels, and the second leaves that to the caller. */
Individual *individual_new(const SampleTree *tree, Machine *machine);
Individual *individual_blank(Machine *machine, Model model);
Individual *individual_ref(Individual *individual);
void individual_unref(Individual *individual);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Individual, individual_unref)

void individual_set_cost(Individual *individual, const SampleTree *tree, Bits cost);

/* What scoring spends on looking for regularity: 0 where there can be little, or it would be too dear. */
uint64_t individual_regularity_work(const SampleTree *tree, const Machine *machine);

/* Makes `*holder` hold `individual` instead. Either may be NULL, as everywhere here. */
void individual_assign(Individual **holder, Individual *individual);

static inline bool individual_explains(const Individual *individual)
{
    return individual && individual->explains;
}

/* Negative when `a` is fitter: within `max_states` (if not 0), then cheaper. Of two machines that only have
 * to be consistent, the smaller comes first, since that is what users ask for. NULL is less fit than any. */
int individual_compare(const SampleTree *tree, uint32_t max_states, const Individual *a, const Individual *b);

/* The most states that a complete machine can have and still be cheaper than the sample. */
uint32_t individual_most_explaining_states(const SampleTree *tree);
