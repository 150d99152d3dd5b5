#pragma once

#include "learn/evolve/turn.h"

/* Finds out whether the accepted words may be walks, and if so makes the first such machine. */
void walk_search_begin(Turn *turn);

/* Iterated local search from the fittest, or at times from the machine that fits the labels best. */
void walk_search_mutate(Turn *turn);

/* One beam from the bare tree, as wide as the quota allows, whose machine is then improved. */
void walk_search_by_beam(Turn *turn);

/* Softens the fittest, hardens it again, and improves that. */
void walk_search_soften(Turn *turn);
