#pragma once

#include "learn/merge/fold.h"
#include "learn/merge/meter.h"

/* Nodes of the prefix tree of which no two can share a state, because some continuation is answered
 * differently after them. Found greedily in an untouched fold, and never more than `enough`. Each pair
 * compared is one candidate for `meter`; if that stops, the clique so far is returned. */
GArray *clique_find(const Fold *fold, uint32_t enough, Meter *meter);
