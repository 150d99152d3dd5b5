#pragma once

#include "learn/evolve/turn.h"

/* Iterated local search for a cascade of flags that gives the sample's outputs. */
void cascade_search(Turn *turn);
