#include "report/statistics/measure.h"

#include "report/axes.h"

#include <math.h>

static const double ACCURATE = 0.99;

static Cluster if_applicable(double value)
{
    return value < 0 ? (Cluster){0} : (Cluster){value, 1};
}

static double if_accurate(double value)
{
    /* 1 - 18/1800 may round to just under 0.99. */
    return value < 0 ? NOT_APPLICABLE : value >= ACCURATE - 1e-12;
}

static inline double value_of_run(const RunResult *run, Measure measure)
{
    switch (measure) {
    case MEASURE_SOLVED:
        return run->solved;
    case MEASURE_COMPACT:
        return run->compact;
    case MEASURE_EQUIVALENT:
        return run->equivalent;
    case MEASURE_ACCURACY:
        return run->accuracy;
    case MEASURE_ACCURATE:
        return if_accurate(run->accuracy);
    case MEASURE_CORRECTNESS:
        return run->solved > 0 ? run->equivalent : NOT_APPLICABLE;
    case MEASURE_BCR:
        return run->bcr;
    case MEASURE_BCR99:
        return if_accurate(run->bcr);
    case MEASURE_SENSITIVITY:
        return run->sensitivity;
    case MEASURE_SPECIFICITY:
        return run->specificity;
    case MEASURE_STEP_ACCURACY:
        return run->step_accuracy;
    case MEASURE_ERRORS:
        return (double)run->errors;
    case MEASURE_TIME:
        return run->cost.seconds;
    case MEASURE_EVALUATIONS:
        return (double)run->cost.evaluations;
    default:
        /* An inconsistent machine can be as small as it likes. */
        return run->status == RUN_OK || run->solved > 0 ? run->states : NOT_APPLICABLE;
    }
}

Cluster measure_of_run(const RunResult *run, Measure measure)
{
    return if_applicable(value_of_run(run, measure));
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

/* By row; NULL if the measure applies to no run of any method. */
static const double *values_of(const Matching *matching, uint32_t column, Measure measure)
{
    MeasureValues *values = &matching->values[measure];
    if (!values->is_known) {
        size_t runs = (size_t)matching->rows * matching->methods->len;
        for (size_t method = 0, i = 0; method < matching->methods->len; method++) {
            for (uint32_t row = 0; row < matching->rows; row++, i++) {
                double value = value_of_run(matching_run(matching, row, method), measure);
                if (!values->of_run && value >= 0) {
                    values->of_run = g_new(double, runs);
                    for (size_t earlier = 0; earlier < i; earlier++)
                        values->of_run[earlier] = NOT_APPLICABLE;
                }
                if (values->of_run)
                    values->of_run[i] = value;
            }
        }
        values->is_known = true;
    }
    return values->of_run ? values->of_run + (size_t)column * matching->rows : NULL;
}

Cluster measure_total(const Group *group, uint32_t column, Measure measure)
{
    const double *values = values_of(group->matching, column, measure);
    Cluster total = {0};
    for (guint i = 0; values && i < group->rows->len; i++)
        cluster_add(&total, if_applicable(values[group_row(group, i)]));
    return total;
}

bool measure_applies(const Matching *matching, Measure measure)
{
    return values_of(matching, 0, measure);
}

double measure_mean(const Group *group, uint32_t column, Measure measure)
{
    Cluster total = measure_total(group, column, measure);
    return total.numerator / total.denominator;
}

/* With `per_solution`, the denominator counts successful runs only. */
static Estimate estimate(const Group *group, uint32_t column, Measure measure, Scale scale, bool per_solution)
{
    const double *values = values_of(group->matching, column, measure);
    if (!values)
        return (Estimate){NAN, NAN, NAN};
    g_autofree Cluster *clusters = g_new0(Cluster, group->units);
    for (guint i = 0; i < group->rows->len; i++) {
        Cluster part = if_applicable(values[group_row(group, i)]);
        if (per_solution)
            part.denominator = group_run(group, i, column)->succeeded;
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
    const double *all = values_of(group->matching, column, measure);
    for (guint i = 0; all && i < group->rows->len; i++)
        if (all[group_row(group, i)] >= 0)
            values[count++] = all[group_row(group, i)];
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
