#pragma once

#include "learn/evolve/individual.h"
#include "learn/evolve/space.h"

/* The work without a gain after which more search looks futile. Doubt grows with the transitions that rest on
 * little, and as the machine's cost nears the sample's. `found_after` is the work that the fittest took, and
 * `wanted` says whether it would do as an answer. Words that may be walks always earn full patience. */
uint64_t patience_with(const Space *space, const Individual *fittest, bool wanted, uint64_t found_after);
