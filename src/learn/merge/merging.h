#pragma once

#include "learn/merge/fold.h"
#include "learn/meter.h"
#include "learn/method.h"

/* Merges `blue` into the oldest state that it fits, or else promotes it. Each merge tried is one candidate.
 * Returns false, deciding nothing, if the meter stops. */
bool merging_first_fit(Fold *fold, uint32_t blue, Meter *meter);

/* Offers the fold's machine, finished or not. Returns whether to go on. */
bool merging_offer(const Fold *fold, const Task *task, Search *search);

/* The whole of a greedy method: `decide` takes a fresh fold as far as the meter lets it. */
bool merging_learn(void (*decide)(Fold *fold, Meter *meter), const Task *task, Search *search,
                   GError **error);
