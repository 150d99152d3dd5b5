#pragma once

#include <stddef.h>

/* Where a correctness percentage that is measured at growing sequence lengths takes off and levels out. Both
 * are positions among the lengths, or -1. */
typedef struct {
    ptrdiff_t lower_bound; /* the first above 0 */
    ptrdiff_t saturation;  /* the first within 5 points of the best, unless that is the last one measured */
} Thresholds;

/* NAN stands where nothing was solved. */
Thresholds correctness_thresholds(const double *shares, size_t count);
