#include "report/statistics/measure.h"

#include "report/axes.h"

#include <math.h>

static const double ACCURATE = 0.99;

static Cluster if_applicable(double value)
{
    return value < 0 ? (Cluster){0} : (Cluster){value, 1};
}

static Cluster if_accurate(double value)
{
    /* 1 - 18/1800 may round to just under 0.99. */
    return if_applicable(value < 0 ? NOT_APPLICABLE : value >= ACCURATE - 1e-12);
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
        return if_accurate(run->accuracy);
    case MEASURE_CORRECTNESS:
        return if_applicable(run->solved > 0 ? run->equivalent : NOT_APPLICABLE);
    case MEASURE_BCR:
        return if_applicable(run->bcr);
    case MEASURE_BCR99:
        return if_accurate(run->bcr);
    case MEASURE_SENSITIVITY:
        return if_applicable(run->sensitivity);
    case MEASURE_SPECIFICITY:
        return if_applicable(run->specificity);
    case MEASURE_STEP_ACCURACY:
        return if_applicable(run->step_accuracy);
    case MEASURE_ERRORS:
        return if_applicable((double)run->errors);
    case MEASURE_TIME:
        return if_applicable(run->cost.seconds);
    case MEASURE_EVALUATIONS:
        return if_applicable((double)run->cost.evaluations);
    default:
        /* An inconsistent machine can be as small as it likes. */
        return if_applicable(run->status == RUN_OK || run->solved > 0 ? run->states : NOT_APPLICABLE);
    }
}

bool measure_is_share(Measure measure)
{
    return measure < MEASURE_TIME;
}

bool measure_counts_runs(Measure measure)
{
    return measure <= MEASURE_EQUIVALENT || measure == MEASURE_ACCURATE || measure == MEASURE_CORRECTNESS ||
           measure == MEASURE_BCR99;
}

bool measure_is_effort(Measure measure)
{
    return measure == MEASURE_TIME || measure == MEASURE_EVALUATIONS;
}

const char *measure_title(Measure measure)
{
    static const char *const titles[MEASURES] = {
        [MEASURE_ACCURATE] = "accuracy of 99% or more",
        [MEASURE_CORRECTNESS] = "equivalent among solved",
        [MEASURE_BCR] = "BCR",
        [MEASURE_BCR99] = "BCR of 99% or more",
        [MEASURE_STEP_ACCURACY] = "step accuracy",
        [MEASURE_TIME] = "time to solve or fail",
        [MEASURE_EVALUATIONS] = "evaluations to solve or fail",
        [MEASURE_STATES] = "states of answers",
        [MEASURE_ERRORS] = "wrong outputs",
    };
    return titles[measure] ? titles[measure] : measure_name(measure);
}

const char *measure_stage(const Matching *matching, Measure measure)
{
    if (measure == MEASURE_SOLVED || measure_is_effort(measure) || matching->results->has_languages)
        return NULL;
    const char *stop = axis_value_of_method(matching_method(matching, 0), "stop");
    for (uint32_t column = 1; column < matching->methods->len; column++)
        if (!g_str_equal(stop, axis_value_of_method(matching_method(matching, column), "stop")))
            return NULL;
    if (g_str_equal(stop, "compact") && measure != MEASURE_COMPACT)
        return "first compact";
    return g_str_equal(stop, "solved") ? "first solution" : NULL;
}

char *measure_full_title(const Matching *matching, Measure measure)
{
    const char *stage = measure_stage(matching, measure);
    return g_strconcat(measure_title(measure), stage ? " (" : NULL, stage, ")", NULL);
}

Measure measure_of_quality(const Matching *matching)
{
    return measure_applies(matching, MEASURE_BCR) ? MEASURE_BCR : MEASURE_ACCURACY;
}

Cluster measure_total(const Group *group, uint32_t column, Measure measure)
{
    Cluster total = {0};
    guint rows = measure_applies(group->matching, measure) ? group->rows->len : 0;
    for (guint i = 0; i < rows; i++)
        cluster_add(&total, measure_of_run(group_run(group, i, column), measure));
    return total;
}

bool measure_applies(const Matching *matching, Measure measure)
{
    int8_t *known = &matching->has_measure[measure];
    for (uint32_t column = 0; !*known && column < matching->methods->len; column++)
        for (uint32_t row = 0; !*known && row < matching->rows; row++)
            *known = measure_of_run(matching_run(matching, row, column), measure).denominator ? 1 : 0;
    if (!*known)
        *known = -1;
    return *known > 0;
}

double measure_mean(const Group *group, uint32_t column, Measure measure)
{
    Cluster total = measure_total(group, column, measure);
    return total.numerator / total.denominator;
}

/* With `per_solution`, the denominator counts successful runs only. */
static Estimate estimate(const Group *group, uint32_t column, Measure measure, Scale scale, bool per_solution)
{
    if (!measure_applies(group->matching, measure))
        return (Estimate){NAN, NAN, NAN};
    g_autofree Cluster *clusters = g_new0(Cluster, group->units);
    for (guint i = 0; i < group->rows->len; i++) {
        const RunResult *run = group_run(group, i, column);
        Cluster part = measure_of_run(run, measure);
        if (per_solution)
            part.denominator = run->succeeded;
        cluster_add(&clusters[group->unit[i]], part);
    }
    return interval_of_ratio(clusters, group->units, scale);
}

Estimate measure_estimate(const Group *group, uint32_t column, Measure measure)
{
    Scale share = measure_counts_runs(measure) ? SCALE_COUNTS : SCALE_FRACTION;
    return estimate(group, column, measure, measure_is_share(measure) ? share : SCALE_POSITIVE, false);
}

Estimate measure_to_solution(const Group *group, uint32_t column, Measure effort)
{
    return estimate(group, column, effort, SCALE_POSITIVE, true);
}

double measure_median(const Group *group, uint32_t column, Measure measure)
{
    g_autofree double *values = g_new(double, group->rows->len);
    size_t count = 0;
    for (guint i = 0; i < group->rows->len; i++) {
        Cluster part = measure_of_run(group_run(group, i, column), measure);
        if (part.denominator)
            values[count++] = part.numerator;
    }
    return quantile(values, count, 0.5);
}

double measure_baseline(const Group *group)
{
    Cluster total = {0};
    for (guint i = 0; i < group->rows->len; i++)
        cluster_add(&total, if_applicable(group_bout(group, i)->baseline));
    return total.numerator / total.denominator;
}

uint64_t measure_failures(const Group *group, uint32_t column)
{
    uint64_t failures = 0;
    for (guint i = 0; i < group->rows->len; i++)
        failures += group_run(group, i, column)->status >= RUN_TIMEOUT;
    return failures;
}
