#pragma once

#include "report/statistics/measure.h"

/* Figures as readers see them. The caller frees each text; NAN is "-". */
typedef char *(*Wording)(double value);

char *word_count(double value);   /* 12,345 */
char *word_amount(double value);  /* 12.3k */
char *word_percent(double share); /* 12.3%, and 0% or 100% only when that is exact */
char *word_points(double share);  /* +12.3, of a difference between shares */
char *word_seconds(double value); /* 12.3 ms */
char *word_factor(double value);  /* 12.3x */
char *word_p_value(double value); /* 0.012 */
char *word_rank(double value);    /* 1.23 */

Wording word_of_measure(Measure measure);
/* Of a Difference in that measure. */
Wording word_of_gain(Measure measure);

/* What ranks in a measure go by. */
char *word_ranked(const Matching *matching, Measure measure);

/* "12.3% [8.1, 17.0]": the bounds leave out a unit that is the value's. */
char *word_estimate(Estimate estimate, Wording word);

/* "1 run", "1,200 runs". */
char *word_counted(uint64_t count, const char *noun);

/* "0.2 s", "1,000 evaluations", or both with "or". */
char *word_budget(const Plan *plan);
