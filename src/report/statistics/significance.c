#include "report/statistics/significance.h"

#include <glib.h>
#include <math.h>

/* Up to this many differences, all sign patterns are counted; their sizes add up to about GRID units. */
enum { MOST_COUNTED = 400, GRID = 1 << 14 };

/* The chance that a random subset of `sizes` sums to at most `bound`. */
static double subset_sum_tail(const size_t *sizes, size_t count, size_t bound)
{
    g_autofree double *subsets = g_new0(double, bound + 1);
    subsets[0] = 1;
    for (size_t i = 0; i < count; i++)
        for (size_t sum = bound + 1; sum-- > sizes[i];)
            subsets[sum] += subsets[sum - sizes[i]];
    double total = 0;
    for (size_t sum = 0; sum <= bound; sum++)
        total += subsets[sum];
    return ldexp(total, -(int)count);
}

double significance_of_differences(const double *differences, size_t count)
{
    double sum = 0, magnitude = 0, squares = 0;
    size_t nonzero = 0;
    bool whole = true;
    for (size_t i = 0; i < count; i++) {
        sum += differences[i];
        magnitude += fabs(differences[i]);
        squares += differences[i] * differences[i];
        nonzero += differences[i] != 0;
        whole &= differences[i] == rint(differences[i]);
    }
    if (!nonzero)
        return 1;
    /* The normal limit. A sum of whole numbers moves in steps of 2, whence the correction of 1. */
    if (nonzero > MOST_COUNTED)
        return erfc(MAX(fabs(sum) - whole, 0) / sqrt(2 * squares));

    /* Rounding ignores the signs, so the test stays exact, for the rounded differences. */
    double unit = whole && magnitude <= GRID ? 1 : magnitude / GRID;
    size_t sizes[MOST_COUNTED], used = 0, by_sign[2] = {0};
    for (size_t i = 0; i < count; i++) {
        if (differences[i] == 0)
            continue;
        sizes[used] = (size_t)fmax(1, rint(fabs(differences[i]) / unit));
        by_sign[differences[i] > 0] += sizes[used++];
    }
    return fmin(1, 2 * subset_sum_tail(sizes, used, MIN(by_sign[0], by_sign[1])));
}

static int compare_pointees(const void *a, const void *b)
{
    double left = **(double *const *)a, right = **(double *const *)b;
    return (left > right) - (left < right);
}

void significance_holm(double *p_values, size_t count)
{
    g_autoptr(GPtrArray) family = g_ptr_array_new();
    for (size_t i = 0; i < count; i++)
        if (!isnan(p_values[i]))
            g_ptr_array_add(family, &p_values[i]);
    g_ptr_array_sort(family, compare_pointees);
    double highest = 0;
    for (guint rank = 0; rank < family->len; rank++) {
        double *p_value = family->pdata[rank];
        highest = fmax(highest, fmin(1, *p_value * (family->len - rank)));
        *p_value = highest;
    }
}

bool significance_is_attainable(size_t units, size_t tests)
{
    return units && exp2(1 - (double)units) * (double)tests <= SIGNIFICANCE_LEVEL;
}

double significance_of_chi_square(double statistic, size_t degrees_of_freedom)
{
    if (statistic <= 0)
        return 1;
    /* Every two degrees of freedom add one term. */
    double half = statistic / 2, tail = degrees_of_freedom % 2 ? erfc(sqrt(half)) : 0;
    for (size_t degrees = degrees_of_freedom % 2; degrees < degrees_of_freedom; degrees += 2)
        tail += exp((double)degrees / 2 * log(half) - half - lgamma((double)degrees / 2 + 1));
    return fmin(tail, 1);
}

/* Integrates over the lowest of the variables. */
static double chance_of_range_within(double range, double count)
{
    enum { STEPS_PER_UNIT = 10, REACH = 8 * STEPS_PER_UNIT };
    double sum = 0;
    for (int step = -REACH; step <= REACH; step++) {
        double lowest = (double)step / STEPS_PER_UNIT;
        double within = (erf((lowest + range) / G_SQRT2) - erf(lowest / G_SQRT2)) / 2;
        sum += exp(-lowest * lowest / 2) * pow(within, count - 1);
    }
    return count * sum / STEPS_PER_UNIT / sqrt(2 * G_PI);
}

double significance_critical_range(size_t count)
{
    double low = 0, high = 16;
    while (high - low > 1e-9) {
        double middle = (low + high) / 2;
        *(chance_of_range_within(middle, (double)count) < 1 - SIGNIFICANCE_LEVEL ? &low : &high) = middle;
    }
    return high;
}
