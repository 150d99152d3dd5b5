#pragma once

#include "learn/exact/finding.h"
#include "learn/merge/prefix_tree.h"
#include "learn/search.h"

/* Branch and bound on the fold. The work is always cut into the same branches, which take turns, so the
 * number of threads changes nothing but the time. */
typedef struct Branching Branching;

Branching *branching_new(const PrefixTree *tree, uint32_t jobs);
void branching_free(Branching *branching);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Branching, branching_free)

/* Starts afresh on the question whether `bound` states are enough. */
void branching_ask(Branching *branching, uint32_t bound);

/* Gives each branch a turn, and charges `search` an evaluation for each decision tried. */
Finding branching_advance(Branching *branching, Search *search);
