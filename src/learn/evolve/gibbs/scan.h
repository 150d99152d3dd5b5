#pragma once

#include "learn/evolve/gibbs/quotient.h"
#include "learn/evolve/ranking.h"
#include "learn/meter.h"

/* Compares the branch that was just cut with many nodes at once. */
typedef struct Scan Scan;

Scan *scan_new(const Quotient *quotient);
void scan_free(Scan *scan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scan, scan_free)

/* Returns those of `nodes` that might take the branch, each with the evidence for it as key, valid until the
 * next scan. Nodes that are gone or lie in the branch are left out, and so is `excluded`. Nothing is changed,
 * so what the branch would show about itself, where a graft lays it over itself, is missed. Without noise, a
 * label that differs is a clash, behind which nothing is compared. The detail counts them. */
Ranked *scan_branch(Scan *scan, const uint32_t *nodes, uint32_t count, uint32_t excluded,
                    uint32_t most_clashes, uint32_t *found, Meter *meter);
