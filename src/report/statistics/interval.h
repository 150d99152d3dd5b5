#pragma once

#include <stddef.h>

/* 95% confidence intervals for data in clusters. Every figure of a report is a ratio of two sums, such as
 * solved runs over runs. Runs on one target are not independent, so the ratio's variance comes from the
 * jackknife, which leaves out one whole cluster at a time. */
typedef struct {
    double numerator, denominator;
} Cluster;

static inline void cluster_add(Cluster *sum, Cluster part)
{
    sum->numerator += part.numerator;
    sum->denominator += part.denominator;
}

/* NAN stands for what cannot be known: the value without data, the bounds with fewer than two clusters. */
typedef struct {
    double value, low, high;
} Estimate;

typedef enum {
    /* Of successes among trials: Wilson's interval for as many independent trials as would vary as much,
     * but never more than there were. */
    SCALE_COUNTS,
    SCALE_FRACTION, /* the same for a mean of values from 0 to 1, which may vary less than trials do */
    SCALE_POSITIVE, /* Student's interval for the logarithm */
    SCALE_SIGNED,   /* Student's interval, for a difference of two shares */
} Scale;

/* Clusters whose two sums are both 0 are ignored. */
Estimate interval_of_ratio(const Cluster *clusters, size_t count, Scale scale);

/* The 97.5th percentile of Student's t. */
double interval_student_t(size_t degrees_of_freedom);

/* Interpolates between order statistics, as R and NumPy do by default. Reorders `values`; NAN for none. */
double quantile(double *values, size_t count, double probability);
