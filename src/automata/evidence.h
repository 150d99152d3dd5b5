#pragma once

#include "automata/sample.h"

/* How well a sample backs a machine that was inferred from it. A repeated sequence counts once. The figures
 * advise the user and never steer a search. */
typedef struct {
    uint32_t *uses;               /* by transition: the steps that take it */
    size_t used;                  /* transitions with at least one use */
    double machine_bits;          /* what it takes to write down the used part of the machine */
    double sample_bits;           /* the information in the outputs, with shared prefixes counted once */
    uint32_t sequences;           /* distinct ones */
    uint32_t lone_witnesses;      /* those that hold the only use of some transition */
    uint64_t steps, lone_steps;   /* of those sequences, and the ones on such a transition */
    uint32_t states, rare_states; /* the latter take a twentieth of the steps between them */
    uint32_t supported_states;    /* the most that a machine could have and be no fit by chance */
} Evidence;

Evidence *evidence_weigh(const Machine *machine, const Sample *sorted);
void evidence_free(Evidence *evidence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Evidence, evidence_free)

/* Whether a machine of this size might fit such a sample by chance. */
bool evidence_allows_chance_fit(const Evidence *evidence);

/* Whether half of the states are rare, as when a wrong merge has been patched. */
bool evidence_shows_patches(const Evidence *evidence);

/* Whether many fresh sequences would take transitions that the sample never showed. */
bool evidence_leaves_gaps(const Evidence *evidence);
