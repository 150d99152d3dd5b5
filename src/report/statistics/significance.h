#pragma once

#include <stdbool.h>
#include <stddef.h>

#define SIGNIFICANCE_LEVEL 0.05

/* The two-sided p-value of Fisher's paired permutation test: the chance that the sum of `differences`, one
 * to an independent unit, would be as far from 0 if each had a random sign. */
double significance_of_differences(const double *differences, size_t count);

/* Replaces a family of p-values by Holm's adjusted ones. NANs stay, and are no part of the family. */
void significance_holm(double *p_values, size_t count);

/* Whether any outcome at all on this many units could pass in a family of `tests`. */
bool significance_is_attainable(size_t units, size_t tests);

/* The chance that a chi-square variable is at least `statistic`. */
double significance_of_chi_square(double statistic, size_t degrees_of_freedom);

/* What the range of `count` standard normal variables exceeds with a chance of SIGNIFICANCE_LEVEL. */
double significance_critical_range(size_t count);
