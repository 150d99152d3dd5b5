#pragma once

#include "learn/evolve/turn.h"

/* Runs the method `anneal`. Merging finds little evidence where there are many inputs and few labels, but a
 * table of a few states is small enough to search directly. */
void anneal_tables(Turn *turn);

/* For a Method that does so. */
void anneal_add_sources(const Settings *settings, GPtrArray *sources);
