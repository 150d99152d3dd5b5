#pragma once

#include "learn/evolve/walks/walk_growth.h"

/* Finds out whether the accepted words of a DFA's sample might be walks of their machine: whether a quickly
 * merged machine describes them about as well as lengths and frequencies of symbols do. If so, or if there
 * are no rejected words, it estimates the prior from that machine, and gives it as `first`. Else NULL. */
Walks *walks_estimate(const SampleTree *tree, Individual **first, Random *random, Meter *meter);
void walks_free(Walks *walks);
