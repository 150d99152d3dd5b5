#pragma once

#include "base/random.h"
#include "learn/evolve/gibbs/scan.h"

/* Forgets one transition at a time, and merges its sequences again wherever the evidence points. */
typedef struct Remerger Remerger;

/* The tree must outlive it. One serves one thread. */
Remerger *remerger_new(const SampleTree *tree);
void remerger_free(Remerger *remerger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Remerger, remerger_free)

typedef struct {
    uint32_t states;      /* a guess at the target's */
    uint32_t patience;    /* sweeps without a new lowest cost before it ends; 0 for no sweeps */
    uint32_t most_states; /* give up rather than pass this */
} RemergePlan;

/* Starts from the merges of `guide`, which may be partial or NULL, samples better ones, and merges the rest
 * greedily. Returns a machine that follows the whole sample, and without noise is consistent with it; or NULL
 * when the guide contradicts the sample, the machine grows too large or the meter is stopped. */
Machine *remerge(Remerger *remerger, const Machine *guide, const RemergePlan *plan, Random *random,
                 Meter *meter);
