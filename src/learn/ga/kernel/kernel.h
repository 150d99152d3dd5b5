#pragma once

#include "learn/ga/kernel/fitness.h"

/* One way to run `width` genomes at a time over a tape. All give the same numbers. */
typedef struct {
    const char *name;
    uint32_t width;
    /* Estimated processor cycles for a genome in `count` or in `compare`; 0 for a shape that it lacks. */
    uint64_t (*cost)(const Objective *objective, bool counting);
    void *(*open)(const Objective *objective, bool counting);
    void (*close)(void *workspace);

    /* These take 1 to `width` genomes, and write `width` losses. */

    /* Returns how often each genome observes each event in each state, as counts[event][state][width].
     * Gives the losses too if the objective ignores outputs. */
    const uint32_t *(*count)(void *workspace, const Gene *genomes, uint32_t size, uint64_t *losses);
    /* Gives the losses of the outputs that the genes hold. */
    void (*compare)(void *workspace, const Gene *genomes, uint32_t size, uint64_t *losses);
} Kernel;

enum { KERNEL_MAX_WIDTH = 64 };

/* The number of counts for one genome, with a last row for steps that observe nothing. */
static inline size_t objective_counts(const Objective *objective)
{
    return ((size_t)objective->tape->events + 1) * objective->shape.states;
}
