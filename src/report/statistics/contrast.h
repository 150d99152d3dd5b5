#pragma once

#include "report/statistics/measure.h"
#include "report/statistics/significance.h"

typedef enum {
    VERDICT_BETTER,      /* by the proposal's rule, and clearly more successes or clearly sooner */
    VERDICT_SOLVES_MORE, /* clearly, but not in less time */
    VERDICT_WORSE,       /* the rival is better or solves more */
    VERDICT_UNCLEAR,
    VERDICT_IS_REFERENCE,
    VERDICT_NONE_SOLVED,
    VERDICT_UNLIKE_CONDITIONS,
    VERDICT_OTHER_BUDGET,
} Ruling;

const char *verdict_text(Ruling verdict);

typedef struct {
    Measure measure;
    /* Of a share, the method's less the rival's. Of a cost, the rival's total over the method's. */
    Estimate estimate;
    double p; /* NAN when not tested */
    /* A difference in cost is no longer clear once no run gains by giving up before its partner. */
    bool is_of_failures;
} Difference;

/* 1 if both the test and the interval favour the method, -1 if they favour the rival, else 0. */
int difference_sign(const Difference *difference);

/* A method against a rival on one group. Each run is paired with the rival's run on the same instance and
 * repeat, under the same conditions if there is one. Times count only for such pairs. */
typedef struct {
    const Group *group;
    uint32_t column, rival;
    Ruling verdict;
    bool meets_rule;       /* the proposal's, literally: at least as many solved, in less total time */
    Difference gain, time; /* the gain is in the measure that was asked for */
    /* The share of pairs that the method wins, by solving alone or sooner. A tie counts half. */
    double wins;
    bool too_few; /* no outcome on so few units could be significant */
    uint64_t unlike_pairs, superseded_pairs;
} Contrast;

/* Arrays of Contrast, with the p-values adjusted for the whole array. The first has every method against the
 * reference, by group and column; the second has every method against each earlier one. */
GArray *contrasts_with_reference(const GPtrArray *groups, Measure measure);
GArray *contrasts_of_all_pairs(const GPtrArray *groups, Measure measure);

/* "yes" or "no"; empty where times do not compare. */
const char *contrast_rule_text(const Contrast *contrast);

/* What the tests show: "more solved, faster", "too few runs to tell", ... The caller frees it. */
char *contrast_evidence(const Contrast *contrast);
