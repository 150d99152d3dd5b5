#pragma once

#include "report/statistics/group.h"
#include "report/statistics/interval.h"
#include "report/statistics/success.h"

/* What one run adds to a measure's two sums: nothing where the measure does not apply. Time and
 * evaluations count until it succeeded, or else to its end. */
Cluster measure_of_run(const RunResult *run, Measure measure);

/* Whether it runs from 0 to 1, and higher is better. All others are costs. */
bool measure_is_share(Measure measure);
/* Whether it is a share of runs, and not a mean of shares. */
bool measure_counts_runs(Measure measure);
/* Time or evaluations, which a method can save by giving up. */
bool measure_is_effort(Measure measure);

/* For a heading or a plot's axis: "solved", "accuracy of 99% or more", ... */
const char *measure_title(Measure measure);
/* "first solution" or "first compact" if the harness ended every method's runs there, and the measure might
 * have improved later. Else NULL. */
const char *measure_stage(const Matching *matching, Measure measure);
/* The title, and the stage in brackets. The caller frees it. */
char *measure_full_title(const Matching *matching, Measure measure);

/* How well answers generalise: BCR where there are two classes, else accuracy. */
Measure measure_of_quality(const Matching *matching);

/* The sums over a group for the method in `column`. */
Cluster measure_total(const Group *group, uint32_t column, Measure measure);
/* Whether any run of the matching has it. */
bool measure_applies(const Matching *matching, Measure measure);

double measure_mean(const Group *group, uint32_t column, Measure measure);
/* Its mean, with an interval from the group's units. */
Estimate measure_estimate(const Group *group, uint32_t column, Measure measure);
double measure_median(const Group *group, uint32_t column, Measure measure);

/* Of time or evaluations: that of all runs, failed ones too, for each successful one. Infinite if none is. */
Estimate measure_to_solution(const Group *group, uint32_t column, Measure effort);

/* The mean accuracy of a one-state machine; NAN if unknown. */
double measure_baseline(const Group *group);

/* How many runs ended in a crash or a like failure. */
uint64_t measure_failures(const Group *group, uint32_t column);
