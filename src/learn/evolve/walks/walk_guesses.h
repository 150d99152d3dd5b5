#pragma once

#include "learn/evolve/walks/walk_fold.h"

/* A machine of walks rejects whatever no accepted word has shown. That is a far likelier mistake than to
 * accept an edited walk. So this returns a copy with the transitions and ends that have a fair chance,
 * judging by the prior and by the rejected words, and that accept no more of those. NULL if there are none of
 * those words, or if the problem is too large for it to be quick. */
Machine *walk_guesses_add(const Walks *walks, const SampleTree *tree, const Machine *known);
