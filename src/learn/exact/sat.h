#pragma once

#include "learn/exact/finding.h"
#include "learn/exact/formula.h"
#include "learn/search.h"

/* Asks CaDiCaL whether `bound` states are enough. The formula starts with the top of the prefix tree, and
 * gains the nodes that a model gets wrong, so its size follows the problem rather than the sample. */
typedef struct Sat Sat;

/* Builds nothing yet. The tree and the clique must outlive it. */
Sat *sat_new(const PrefixTree *tree, uint32_t bound, const GArray *clique, Symmetry symmetry);
void sat_free(Sat *sat);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sat, sat_free)

/* About what the next turn costs at least, in a finding's units. */
uint64_t sat_next_effort(const Sat *sat);

/* Whether the formula would be too large to go on with. */
bool sat_has_given_up(const Sat *sat);

/* Solves for a while, and charges `search` an evaluation for each conflict and each model. */
Finding sat_advance(Sat *sat, Search *search);
