#pragma once

#include "automata/sample.h"
#include "base/random.h"

/* Splits a sorted sample into two sorted ones, with about `share` of its distinct sequences in `held`.
 * Sequences with the same inputs stay together. Fails unless there are two distinct ones. */
bool holdout_split(const Sample *sorted, double share, Random *random, Sample **kept, Sample **held,
                   GError **error);

/* The same trace by trace, for a log of events. Most of those are a few traces over and over, which kept
 * together would leave either side with the rare ones alone. */
bool holdout_split_log(const Sample *sorted, double share, Random *random, Sample **kept, Sample **held,
                       GError **error);

/* For a sorted sample that is mostly one long trace, or wholly one run of events: keeps back the last `share`
 * of it. `held` has the whole trace, without the outputs that are kept. Returns how many steps are kept back;
 * for any other sample that is 0, and nothing is made. */
uint32_t holdout_cut(const Sample *sorted, double share, Sample **kept, Sample **held);

/* The same with one of `folds` nearly equal parts in `held`; `fold` counts from 0. The parts that one stream
 * gives do not overlap. Fails unless there is a distinct sequence for each. */
bool holdout_fold(const Sample *sorted, uint32_t folds, uint32_t fold, Random *random, Sample **kept,
                  Sample **held, GError **error);
