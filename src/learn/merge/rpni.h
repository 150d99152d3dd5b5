#pragma once

#include "learn/merge/fold.h"
#include "learn/merge/meter.h"

/* Finishes an untouched fold, for good. Returns false once it passes `max_states`, or the meter stops. */
bool rpni_run(Fold *fold, uint32_t max_states, Meter *meter);
