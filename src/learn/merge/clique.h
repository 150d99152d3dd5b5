#pragma once

#include "learn/merge/fold.h"
#include "learn/meter.h"

/* Nodes of the prefix tree of which no two can share a state, because some continuation is answered
 * differently after them. The larger of a greedy set and that of separate.h, and never more than `enough`.
 * The fold must be untouched. Each pair compared is one candidate for `meter`, and stopping it is safe. */
GArray *clique_find(const Fold *fold, uint32_t enough, Meter *meter);
