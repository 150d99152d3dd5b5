#pragma once

#include "learn/ga/kernel/kernel.h"

/* The kernels that this processor can run, from the plain loop to the widest; then NULL. */
const Kernel *kernel_at(size_t position);

typedef struct {
    const Kernel *widest; /* none further along `kernel_at` is used */
    bool forced;          /* for tests: `widest` takes every shape that it covers, even where it is slower */
} KernelChoice;

/* Scores genomes on one thread. */
typedef struct Scorer Scorer;

/* Picks the kernel that should be fastest for this shape, given about `batch` genomes at a time. */
Scorer *scorer_new(const Objective *objective, const KernelChoice *choice, uint32_t batch);
void scorer_free(Scorer *scorer);

/* Estimated processor cycles for one genome. */
uint64_t scorer_cost(const Scorer *scorer);

/* How many genomes it scores at once. */
uint32_t scorer_width(const Scorer *scorer);

/* If outputs are counted and the fitness compares them, this also writes them into the genes. */
void scorer_run(Scorer *scorer, Gene *genomes, uint32_t size, uint64_t *losses);
