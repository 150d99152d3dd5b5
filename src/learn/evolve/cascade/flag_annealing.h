#pragma once

#include "learn/evolve/cascade/cascade.h"
#include "learn/meter.h"

/* Two at once, since one flag often matters only by guarding another. */
enum { NEW_FLAGS = 2 };

/* Appends flags, and anneals their rules to explain the leaves that were mixed. A sweep is about one move for
 * each rule. The result is yet to be judged. */
void flag_annealing_extend(Cascade *cascade, uint32_t sweeps, FlagReplay *replay, Random *random,
                           Meter *meter);
