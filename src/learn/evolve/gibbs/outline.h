#pragma once

#include "learn/evolve/gibbs/quotient.h"

/* One bit of the label that each of the 64 shortest input sequences meets from a node. Two nodes whose
 * outlines clash cannot be merged, which rules out most pairs in a few instructions. */
typedef struct {
    uint64_t even, odd; /* the sequences whose label is known, and has such a number */
} Outline;

/* Empty under noise, where no label is sure. Adds the steps that it walks to `*work`. */
Outline outline_of(const Quotient *quotient, uint32_t node, uint64_t *work);

static inline uint64_t outline_clashes(Outline a, Outline b)
{
    return (a.even & b.odd) | (a.odd & b.even);
}
