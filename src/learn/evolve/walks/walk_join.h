#pragma once

#include "learn/evolve/walks/walk_fold.h"

/* Greedy merging often builds a part of the machine twice. This joins two states, and all that must then be
 * joined too, wherever the counts of the finished `fold` say that it saves bits. Returns a guide with those
 * joins, or NULL if there is none. `machine` is the fold's. */
Machine *walk_join_duplicates(WalkFold *fold, const Machine *machine);
