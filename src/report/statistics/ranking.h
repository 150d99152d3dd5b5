#pragma once

#include "report/statistics/measure.h"

/* The methods' ranks on each unit of a group, as Demšar compares classifiers over data sets. */
typedef struct {
    uint32_t units;             /* those to which the measure applies */
    double friedman, p;         /* Friedman's statistic, corrected for ties; NAN on fewer than two units */
    double critical_difference; /* Nemenyi's, between two mean ranks */
    double mean_ranks[];        /* by column; 1 is best, and ties share their ranks */
} Ranking;

/* A Ranking for each group. Time and evaluations are ranked per success, so giving up earns nothing. */
GPtrArray *rankings_new(const GPtrArray *groups, Measure measure);
