#pragma once

#include "automata/sample.h"
#include "base/random.h"

/* Splits a sorted sample into two sorted ones, with about `share` of its distinct sequences in `held`.
 * Sequences with the same inputs stay together. Fails unless there are two distinct ones. */
bool holdout_split(const Sample *sorted, double share, Random *random, Sample **kept, Sample **held,
                   GError **error);
