#pragma once

#include "report/statistics/measure.h"
#include "report/statistics/significance.h"

typedef enum {
    VERDICT_BETTER, /* at least as many solved as the reference, in less total time */
    VERDICT_NOT_BETTER,
    VERDICT_IS_REFERENCE,
    VERDICT_NONE_SOLVED,
    VERDICT_UNLIKE_CONDITIONS,
    VERDICT_OTHER_BUDGET,
} Ruling;

const char *verdict_text(Ruling verdict);

/* A method against the reference on one group. Each run is paired with the reference's run on the same
 * instance and repeat, under the same conditions if there is one. Times count only for such pairs. */
typedef struct {
    Ruling verdict;
    Estimate gain;     /* the method's share less the reference's */
    Estimate speed_up; /* the reference's total time over the method's */
    /* The share of pairs that the method wins, by solving alone or sooner. A tie counts half. */
    double wins;
    double gain_p, time_p; /* NAN when not tested */
    /* The difference in time is no longer clear once no run gains by ending unsolved before its partner. */
    bool time_is_of_failures;
    bool too_few; /* no outcome on so few targets could be significant */
    uint64_t unlike_pairs, superseded_pairs;
} Contrast;

/* By group and column, with the p-values adjusted for the whole table; NULL without a reference. The gain is
 * in `measure`, a share. The caller frees the array. */
Contrast *contrasts_new(const Matching *matching, const GPtrArray *groups, Measure measure);

/* Whether both the test and the interval show a difference. */
bool contrast_gain_is_clear(const Contrast *contrast);
bool contrast_time_is_clear(const Contrast *contrast);

/* What the tests show: "more solved, faster", "too few runs to tell", ... The caller frees it. */
char *contrast_evidence(const Contrast *contrast, Measure measure);
