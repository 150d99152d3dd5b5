#include "report/statistics/measure.h"

#include "base/error.h"
#include "base/suggest.h"

#include <math.h>

static const double ACCURATE = 0.99;

static Cluster if_applicable(double value)
{
    return value < 0 ? (Cluster){0} : (Cluster){value, 1};
}

Cluster measure_of_run(const RunResult *run, Measure measure)
{
    switch (measure) {
    case MEASURE_SOLVED:
        return if_applicable(run->solved);
    case MEASURE_COMPACT:
        return if_applicable(run->compact);
    case MEASURE_EQUIVALENT:
        return if_applicable(run->equivalent);
    case MEASURE_ACCURACY:
        return if_applicable(run->accuracy);
    case MEASURE_ACCURATE:
        /* 1 - 18/1800 may round to just under 0.99. */
        return if_applicable(run->accuracy < 0 ? NOT_APPLICABLE : run->accuracy >= ACCURATE - 1e-12);
    case MEASURE_CORRECTNESS:
        return if_applicable(run->solved > 0 ? run->equivalent : NOT_APPLICABLE);
    case MEASURE_TIME:
        return if_applicable(run->seconds);
    case MEASURE_EVALUATIONS:
        return if_applicable((double)run->evaluations);
    default:
        /* An inconsistent machine can be as small as it likes. */
        return if_applicable(run->status == RUN_OK || run->solved > 0 ? run->states : NOT_APPLICABLE);
    }
}

Measure measure_of_success(const Results *results)
{
    return results->has_languages ? MEASURE_EQUIVALENT : MEASURE_SOLVED;
}

bool run_succeeded(const Results *results, const RunResult *run)
{
    return (results->has_languages && run->equivalent != NOT_APPLICABLE ? run->equivalent : run->solved) > 0;
}

bool measure_is_share(Measure measure)
{
    return measure < MEASURE_TIME;
}

bool measure_find_grade(const char *name, Measure *measure, GError **error)
{
    const char *names[MEASURES] = {0};
    for (*measure = 0; measure_is_share(*measure); ++*measure) {
        names[*measure] = measure_name(*measure);
        if (!name || g_str_equal(name, names[*measure]))
            return true;
    }
    g_autofree char *hint = suggest_name(name, names);
    return fail(error, "unknown grade '%s'%s", name, hint);
}

const char *measure_title(Measure measure)
{
    static const char *const titles[MEASURES] = {
        [MEASURE_ACCURATE] = "accuracy of 99% or more",
        [MEASURE_CORRECTNESS] = "equivalent among solved",
        [MEASURE_TIME] = "mean time",
        [MEASURE_EVALUATIONS] = "mean evaluations",
        [MEASURE_STATES] = "mean states of answers",
    };
    return titles[measure] ? titles[measure] : measure_name(measure);
}

static const RunResult *run_at(const Group *group, guint position, uint32_t column)
{
    return matching_run(group->matching, group_row(group, position), column);
}

Cluster measure_total(const Group *group, uint32_t column, Measure measure)
{
    Cluster total = {0};
    for (guint i = 0; i < group->rows->len; i++)
        cluster_add(&total, measure_of_run(run_at(group, i, column), measure));
    return total;
}

bool measure_applies(const Matching *matching, Measure measure)
{
    for (uint32_t row = 0; row < matching->rows; row++)
        for (uint32_t column = 0; column < matching->methods->len; column++)
            if (measure_of_run(matching_run(matching, row, column), measure).denominator)
                return true;
    return false;
}

/* With `per_solution`, the denominator counts successful runs only. */
static Estimate estimate(const Group *group, uint32_t column, Measure measure, Scale scale, bool per_solution)
{
    guint targets = group_targets(group), count = 0;
    g_autofree Cluster *clusters = g_new0(Cluster, targets > 1 ? targets : group->rows->len);
    for (guint i = 0; i < group->rows->len; i++) {
        const RunResult *run = run_at(group, i, column);
        Cluster part = measure_of_run(run, measure);
        if (per_solution)
            part.denominator = run_succeeded(group->matching->results, run);
        count += targets == 1 || group_starts_target(group, i);
        cluster_add(&clusters[count - 1], part);
    }
    return interval_of_ratio(clusters, count, scale);
}

Estimate measure_estimate(const Group *group, uint32_t column, Measure measure)
{
    Scale share = measure == MEASURE_ACCURACY ? SCALE_FRACTION : SCALE_COUNTS;
    return estimate(group, column, measure, measure_is_share(measure) ? share : SCALE_POSITIVE, false);
}

Estimate measure_time_to_solution(const Group *group, uint32_t column)
{
    return estimate(group, column, MEASURE_TIME, SCALE_POSITIVE, true);
}

double measure_median(const Group *group, uint32_t column, Measure measure)
{
    g_autofree double *values = g_new(double, group->rows->len);
    size_t count = 0;
    for (guint i = 0; i < group->rows->len; i++) {
        Cluster part = measure_of_run(run_at(group, i, column), measure);
        if (part.denominator)
            values[count++] = part.numerator;
    }
    return quantile(values, count, 0.5);
}

double measure_baseline(const Group *group)
{
    Cluster total = {0};
    for (guint i = 0; i < group->rows->len; i++)
        cluster_add(&total, if_applicable(matching_bout(group->matching, group_row(group, i))->baseline));
    return total.numerator / total.denominator;
}

uint64_t measure_failures(const Group *group, uint32_t column)
{
    uint64_t failures = 0;
    for (guint i = 0; i < group->rows->len; i++)
        failures += run_at(group, i, column)->status >= RUN_TIMEOUT;
    return failures;
}
