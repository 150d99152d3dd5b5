#include "report/statistics/interval.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>

static const double NORMAL_975 = 1.959963984540054;

double interval_student_t(size_t degrees_of_freedom)
{
    static const double first[] = {NAN,      12.706205, 4.302653, 3.182446, 2.776445, 2.570582,
                                   2.446912, 2.364624,  2.306004, 2.262157, 2.228139};
    if (degrees_of_freedom < G_N_ELEMENTS(first))
        return first[degrees_of_freedom];
    /* Fisher's expansion in powers of 1/n, right to five decimals from here on. */
    double z = NORMAL_975, s = z * z, n = (double)degrees_of_freedom;
    double g1 = (s + 1) / 4;
    double g2 = ((5 * s + 16) * s + 3) / 96;
    double g3 = (((3 * s + 19) * s + 17) * s - 15) / 384;
    double g4 = ((((79 * s + 776) * s + 1482) * s - 1920) * s - 945) / 92160;
    return z * (1 + (g1 + (g2 + (g3 + g4 / n) / n) / n) / n);
}

static bool is_empty(Cluster cluster)
{
    return cluster.numerator == 0 && cluster.denominator == 0;
}

/* Not finite when one cluster holds the whole denominator or, for logarithms, the whole numerator. */
static double jackknife_variance(const Cluster *clusters, size_t count, Cluster total, bool logarithm)
{
    double used = 0, mean = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        if (is_empty(clusters[i]))
            continue;
        double ratio =
            (total.numerator - clusters[i].numerator) / (total.denominator - clusters[i].denominator);
        double value = logarithm ? log(ratio) : ratio;
        double step = value - mean;
        mean += step / ++used;
        squares += step * (value - mean);
    }
    return squares * (used - 1) / used;
}

static Estimate wilson(double share, double trials, double critical)
{
    double pull = critical * critical / trials;
    double centre = (share + pull / 2) / (1 + pull);
    double radius = sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull);
    return (Estimate){share, CLAMP(centre - radius, 0, share), CLAMP(centre + radius, share, 1)};
}

Estimate interval_of_ratio(const Cluster *clusters, size_t count, Scale scale)
{
    Cluster total = {0};
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        cluster_add(&total, clusters[i]);
        used += !is_empty(clusters[i]);
    }
    double value = total.numerator / total.denominator;
    double variance = jackknife_variance(clusters, count, total, scale == SCALE_POSITIVE);
    if (used < 2 || !isfinite(value) || !isfinite(variance))
        return (Estimate){value, NAN, NAN};

    double critical = interval_student_t(used - 1), radius = critical * sqrt(variance);
    if (scale == SCALE_POSITIVE)
        return (Estimate){value, value * exp(-radius), value * exp(radius)};
    if (scale == SCALE_SIGNED && variance == 0)
        return (Estimate){value, NAN, NAN}; /* a few ties do not show that the difference is exact */
    if (scale == SCALE_SIGNED)
        return (Estimate){value, MAX(value - radius, -1), MIN(value + radius, 1)};
    /* With no variation to go by, a cluster counts as one trial. */
    if (value <= 0 || value >= 1)
        return wilson(value, (double)used, NORMAL_975);
    /* A few clusters easily miss the rare ones that differ most, so allow for one that is all or nothing. */
    double trials = 1 / (variance / (value * (1 - value)) + 1 / ((double)used * (double)used));
    return wilson(value, scale == SCALE_COUNTS ? MIN(trials, total.denominator) : trials, critical);
}

/* Hoare's selection: afterwards nothing before `rank` is larger than its value, and nothing after smaller. */
static void select_rank(double *values, size_t count, ptrdiff_t rank)
{
    ptrdiff_t first = 0, last = (ptrdiff_t)count - 1;
    while (first < last) {
        double pivot = values[rank];
        ptrdiff_t left = first, right = last;
        while (left <= right) {
            while (values[left] < pivot)
                left++;
            while (values[right] > pivot)
                right--;
            if (left <= right) {
                double held = values[left];
                values[left++] = values[right];
                values[right--] = held;
            }
        }
        if (right < rank)
            first = left;
        if (left > rank)
            last = right;
    }
}

double quantile(double *values, size_t count, double probability)
{
    if (!count)
        return NAN;
    double position = probability * (double)(count - 1);
    size_t rank = (size_t)position;
    select_rank(values, count, (ptrdiff_t)rank);
    if (position == (double)rank)
        return values[rank];
    double next = INFINITY;
    for (size_t i = rank + 1; i < count; i++)
        next = MIN(next, values[i]);
    return values[rank] + (position - (double)rank) * (next - values[rank]);
}
