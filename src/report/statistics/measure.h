#pragma once

#include "plan/plot_settings.h"
#include "report/statistics/group.h"
#include "report/statistics/interval.h"

/* What one run adds to a measure's two sums: nothing where the measure does not apply. */
Cluster measure_of_run(const RunResult *run, Measure measure);

/* What verdicts count: `solved`, but on a language `equivalent`. Feedback extends each run's sample in its
 * own way, so only the language's test is the same task for all. */
bool run_succeeded(const Results *results, const RunResult *run);
/* That grade, which tests and plots show unless told otherwise. */
Measure measure_of_success(const Results *results);

/* Whether it runs from 0 to 1, and higher is better. */
bool measure_is_share(Measure measure);
/* The share called `name`; solved for NULL. */
bool measure_find_grade(const char *name, Measure *measure, GError **error);
/* For a heading or a plot's axis: "solved", "accuracy of 99% or more", ... */
const char *measure_title(Measure measure);

/* The sums over a group for the method in `column`. */
Cluster measure_total(const Group *group, uint32_t column, Measure measure);
/* Whether any run of the matching has it. */
bool measure_applies(const Matching *matching, Measure measure);

/* Its mean. The interval comes from resampling targets or, in a group of one target, that target's runs. */
Estimate measure_estimate(const Group *group, uint32_t column, Measure measure);
double measure_median(const Group *group, uint32_t column, Measure measure);

/* The time of all runs, failed ones too, for each successful one. Infinite if none is. */
Estimate measure_time_to_solution(const Group *group, uint32_t column);

/* The mean accuracy of a one-state machine; NAN if unknown. */
double measure_baseline(const Group *group);

/* How many runs ended in a crash or a like failure. */
uint64_t measure_failures(const Group *group, uint32_t column);
