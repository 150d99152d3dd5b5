#pragma once

#include "base/random.h"
#include "learn/evolve/individual.h"
#include "learn/method.h"

/* A founder for samples of few, long sequences, which share no prefixes to draw evidence from. Some short
 * runs of inputs and outputs always end in one state. Cut at each use of such a landmark, a long sequence
 * becomes many from one start, and their machine follows all but the first few steps. */
bool homing_suits(const Task *task);

/* One attempt, within `evaluations`. Returns NULL if it fails. */
Individual *homing_try(const SampleTree *tree, const Task *task, Search *search, uint64_t evaluations,
                       Random *random);
