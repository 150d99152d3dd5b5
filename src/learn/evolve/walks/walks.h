#pragma once

#include "learn/evolve/walks/walk_growth.h"

/* Finds out whether the accepted words of a DFA's sample might be walks of their machine: whether their tree,
 * or a quickly merged machine, describes them better than lengths and frequencies of symbols do. If so, or if
 * there are no rejected words, it estimates the prior, and gives that machine as `first`. Else NULL. */
Walks *walks_estimate(const SampleTree *tree, Individual **first, Meter *meter);
void walks_free(Walks *walks);
