#pragma once

#include "learn/merge/fold.h"
#include "learn/meter.h"

/* Finishes the fold for good, from wherever it stands. Returns false once it passes `max_states`, or the
 * meter stops. */
bool rpni_run(Fold *fold, uint32_t max_states, Meter *meter);
