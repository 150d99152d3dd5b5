#include "report/statistics/contrast.h"

#include <math.h>

const char *verdict_text(Ruling verdict)
{
    static const char *const texts[] = {"better",      "not better",   "reference",
                                        "none solved", "unlike times", "other budget"};
    return texts[verdict];
}

static double pair_win(const Results *results, const RunResult *run, const RunResult *reference)
{
    bool succeeded = run_succeeded(results, run);
    if (succeeded != run_succeeded(results, reference))
        return succeeded;
    return !succeeded || run->seconds == reference->seconds ? 0.5 : run->seconds < reference->seconds;
}

/* The seconds that `run` saves by solving, or if negative loses to its partner's solving. */
static double time_saved(const Results *results, const RunResult *run, const RunResult *partner)
{
    double saved = partner->seconds - run->seconds;
    return run_succeeded(results, saved > 0 ? run : partner) ? saved : 0;
}

static bool clearly_has_sign(const double *differences, size_t count, bool positive)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += differences[i];
    return (sum > 0) == positive && significance_of_differences(differences, count) <= SIGNIFICANCE_LEVEL;
}

static Ruling judge(const Plan *own, const Plan *other, const Contrast *contrast, Cluster solved,
                    Cluster seconds)
{
    if (own->seconds != other->seconds || own->evaluations != other->evaluations)
        return VERDICT_OTHER_BUDGET;
    if (!solved.numerator && !solved.denominator)
        return VERDICT_NONE_SOLVED;
    if (contrast->unlike_pairs)
        return VERDICT_UNLIKE_CONDITIONS;
    return solved.denominator >= solved.numerator && seconds.denominator < seconds.numerator
               ? VERDICT_BETTER
               : VERDICT_NOT_BETTER;
}

/* In sums of times and of solved runs, the numerator is the reference's and the denominator the method's. */
static Contrast contrast_of(const Group *group, uint32_t column, Measure measure)
{
    const Matching *matching = group->matching;
    const Results *results = matching->results;
    guint targets = group_targets(group), units = 0, size = targets > 1 ? targets : group->rows->len;
    g_autofree Cluster *gains = g_new0(Cluster, size), *times = g_new0(Cluster, size);
    g_autofree double *savings = g_new0(double, size);
    Contrast contrast = {.gain_p = NAN, .time_p = NAN};
    Cluster solved = {0}, seconds = {0}, wins = {0};
    for (guint i = 0; i < group->rows->len; i++) {
        uint32_t row = group_row(group, i);
        const RunResult *run = matching_run(matching, row, column);
        const RunResult *current = matching_run(matching, row, matching->reference);
        const RunResult *like = matching_run_like(matching, row, matching->reference, run);
        const RunResult *reference = like ? like : current;
        contrast.unlike_pairs += !like;
        contrast.superseded_pairs += reference != current;
        units += targets == 1 || group_starts_target(group, i);

        cluster_add(&solved, (Cluster){run_succeeded(results, reference), run_succeeded(results, run)});
        Cluster own = measure_of_run(run, measure), other = measure_of_run(reference, measure);
        if (own.denominator && other.denominator)
            cluster_add(&gains[units - 1], (Cluster){own.numerator - other.numerator, 1});
        if (like) {
            cluster_add(&times[units - 1], (Cluster){like->seconds, run->seconds});
            cluster_add(&seconds, (Cluster){like->seconds, run->seconds});
            savings[units - 1] += time_saved(results, run, like);
            cluster_add(&wins, (Cluster){pair_win(results, run, like), 1});
        }
    }
    contrast.verdict =
        judge(matching_method(matching, column)->plan, matching_method(matching, matching->reference)->plan,
              &contrast, solved, seconds);
    contrast.gain = interval_of_ratio(gains, units, SCALE_SIGNED);
    contrast.speed_up = interval_of_ratio(times, units, SCALE_POSITIVE);
    contrast.wins = wins.numerator / wins.denominator;
    /* How soon two methods give up says nothing about either. */
    if (!solved.numerator && !solved.denominator)
        contrast.speed_up = (Estimate){NAN, NAN, NAN};
    if (targets == 1)
        return contrast;

    g_autofree double *differences = g_new(double, units);
    for (guint i = 0; i < units; i++)
        differences[i] = gains[i].numerator;
    if (!isnan(contrast.gain.value))
        contrast.gain_p = significance_of_differences(differences, units);
    for (guint i = 0; i < units; i++)
        differences[i] = times[i].numerator - times[i].denominator;
    if (!isnan(contrast.speed_up.value))
        contrast.time_p = significance_of_differences(differences, units);
    contrast.time_is_of_failures = contrast.time_p <= SIGNIFICANCE_LEVEL &&
                                   !clearly_has_sign(savings, units, contrast.speed_up.value > 1);
    return contrast;
}

static void adjust(Contrast *contrasts, size_t count, const GPtrArray *groups)
{
    g_autofree double *p_values = g_new(double, 2 * count);
    size_t tests = 0, width = count / groups->len;
    for (size_t i = 0; i < count; i++) {
        p_values[2 * i] = contrasts[i].gain_p;
        p_values[2 * i + 1] = contrasts[i].time_p;
        tests += !isnan(contrasts[i].gain_p) + !isnan(contrasts[i].time_p);
    }
    significance_holm(p_values, 2 * count);
    for (guint group = 0; group < groups->len; group++) {
        bool attainable = significance_is_attainable(group_targets(groups->pdata[group]), MAX(tests, 1));
        for (size_t i = group * width; i < (group + 1) * width; i++) {
            contrasts[i].gain_p = p_values[2 * i];
            contrasts[i].time_p = p_values[2 * i + 1];
            contrasts[i].too_few = !attainable;
        }
    }
}

Contrast *contrasts_new(const Matching *matching, const GPtrArray *groups, Measure measure)
{
    if (matching->reference == NONE || !groups->len)
        return NULL;
    static const Contrast own = {VERDICT_IS_REFERENCE, {NAN, NAN, NAN}, {NAN, NAN, NAN}, NAN, NAN, NAN};
    size_t width = matching->methods->len, count = groups->len * width;
    Contrast *contrasts = g_new(Contrast, count);
    for (size_t i = 0; i < count; i++)
        contrasts[i] = i % width == matching->reference
                           ? own
                           : contrast_of(groups->pdata[i / width], i % width, measure);
    adjust(contrasts, count, groups);
    return contrasts;
}

/* When one target holds most of the time, a test can be sure of the sign while the interval spans it. */
static bool is_clear(double p_value, Estimate estimate, double no_difference)
{
    return p_value <= SIGNIFICANCE_LEVEL &&
           !(estimate.low <= no_difference && no_difference <= estimate.high);
}

bool contrast_gain_is_clear(const Contrast *contrast)
{
    return is_clear(contrast->gain_p, contrast->gain, 0);
}

bool contrast_time_is_clear(const Contrast *contrast)
{
    return is_clear(contrast->time_p, contrast->speed_up, 1);
}

char *contrast_evidence(const Contrast *contrast, Measure measure)
{
    bool gain = contrast_gain_is_clear(contrast), time = contrast_time_is_clear(contrast);
    if (!gain && !time)
        return g_strdup(contrast->too_few ? "too few runs to tell" : "no clear difference");
    GString *text = g_string_new(NULL);
    if (gain) {
        bool is_count = measure <= MEASURE_EQUIVALENT;
        const char *less = is_count ? "fewer" : "less";
        const char *quality = measure == MEASURE_CORRECTNESS ? "correct" : "accurate";
        g_string_append_printf(text, "%s %s%s", contrast->gain.value > 0 ? "more" : less,
                               is_count ? measure_name(measure) : quality, time ? ", " : "");
    }
    static const char *const paces[2][2] = {{"slower", "faster"}, {"fails later", "fails sooner"}};
    if (time)
        g_string_append(text, paces[contrast->time_is_of_failures][contrast->speed_up.value > 1]);
    return g_string_free(text, false);
}
