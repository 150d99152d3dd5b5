#pragma once

#include "automata/sample.h"
#include "base/random.h"

/* What becomes of sequences with the same inputs. */
typedef enum {
    REPEATS_COUNT_ONCE, /* they stay together, and the share is one of the distinct sequences */
    REPEATS_STAY_TOGETHER,
    /* For a log of events. Most of those are a few traces over and over, which kept together would leave
     * either side with the rare ones alone. */
    REPEATS_STAND_ALONE,
} HoldoutRepeats;

/* Splits a sorted sample into two sorted ones, with about `share` of its sequences in `held`. Fails unless
 * there are two distinct ones. */
bool holdout_split(const Sample *sorted, HoldoutRepeats repeats, double share, Random *random, Sample **kept,
                   Sample **held, GError **error);

/* The same with one of `folds` nearly equal parts of the distinct sequences in `held`; `fold` counts from 0.
 * The parts that one stream gives do not overlap. Fails unless there is a distinct sequence for each. */
bool holdout_fold(const Sample *sorted, uint32_t folds, uint32_t fold, Random *random, Sample **kept,
                  Sample **held, GError **error);

/* For a sorted sample with traces too few and long to be held out whole, or with one run of events: keeps
 * back `share` of the steps, by cutting all traces at one length. `held` has the longer traces, without the
 * outputs that are kept. Returns how many steps are kept back; for any other sample that is 0, and nothing is
 * made. */
uint32_t holdout_cut(const Sample *sorted, double share, Sample **kept, Sample **held);
