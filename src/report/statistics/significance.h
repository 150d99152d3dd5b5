#pragma once

#include <stdbool.h>
#include <stddef.h>

#define SIGNIFICANCE_LEVEL 0.05

/* The two-sided p-value of Fisher's paired permutation test: the chance that the sum of `differences`, one
 * to a target, would be as far from 0 if each had a random sign. */
double significance_of_differences(const double *differences, size_t count);

/* Replaces a family of p-values by Holm's adjusted ones. NANs stay, and are no part of the family. */
void significance_holm(double *p_values, size_t count);

/* Whether any outcome at all on this many targets could pass in a family of `tests`. */
bool significance_is_attainable(size_t targets, size_t tests);
