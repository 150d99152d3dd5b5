#include "report/statistics/contrast.h"

#include <math.h>

const char *verdict_text(Ruling verdict)
{
    static const char *const texts[] = {"better",    "solves more", "worse",        "no clear difference",
                                        "reference", "none solved", "unlike times", "other budget"};
    return texts[verdict];
}

typedef struct {
    const RunResult *own, *other;
    bool is_alike, is_superseded;
} RunPair;

static RunPair pair_at(const Contrast *contrast, guint position)
{
    const Matching *matching = contrast->group->matching;
    uint32_t row = group_row(contrast->group, position);
    const RunResult *own = matching_run(matching, row, contrast->column);
    const RunResult *current = matching_run(matching, row, contrast->rival);
    const RunResult *like = matching_run_like(matching, row, contrast->rival, own);
    return (RunPair){own, like ? like : current, like, like && like != current};
}

static double pair_win(RunPair pair)
{
    if (pair.own->succeeded != pair.other->succeeded)
        return pair.own->succeeded;
    double own = pair.own->cost.seconds, other = pair.other->cost.seconds;
    return !pair.own->succeeded || own == other ? 0.5 : own < other;
}

static bool clearly_has_sign(const double *differences, size_t count, bool positive)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += differences[i];
    return (sum > 0) == positive && significance_of_differences(differences, count) <= SIGNIFICANCE_LEVEL;
}

static Difference untested(Measure measure)
{
    return (Difference){measure, {NAN, NAN, NAN}, NAN};
}

static Difference difference_of(const Contrast *contrast, Measure measure)
{
    const Group *group = contrast->group;
    bool is_share = measure_is_share(measure);
    bool of_success = measure == measure_of_success(group->matching->results);
    g_autofree Cluster *sums = g_new0(Cluster, group->units);
    /* By unit: what the method gains, and the part of that in which the cheaper run succeeded. */
    g_autofree double *gains = g_new0(double, group->units), *earned = g_new0(double, group->units);
    for (guint i = 0; i < group->rows->len; i++) {
        RunPair pair = pair_at(contrast, i);
        Cluster own = of_success ? (Cluster){pair.own->succeeded, 1} : measure_of_run(pair.own, measure);
        Cluster other =
            of_success ? (Cluster){pair.other->succeeded, 1} : measure_of_run(pair.other, measure);
        if (!own.denominator || !other.denominator || (measure == MEASURE_TIME && !pair.is_alike))
            continue;
        uint32_t unit = group->unit[i];
        double gain = is_share ? own.numerator - other.numerator : other.numerator - own.numerator;
        cluster_add(&sums[unit], is_share ? (Cluster){gain, 1} : (Cluster){other.numerator, own.numerator});
        gains[unit] += gain;
        earned[unit] += (gain > 0 ? pair.own : pair.other)->succeeded ? gain : 0;
    }
    Difference difference = untested(measure);
    difference.estimate = interval_of_ratio(sums, group->units, is_share ? SCALE_SIGNED : SCALE_POSITIVE);
    if (group->units > 1 && !isnan(difference.estimate.value))
        difference.p = significance_of_differences(gains, group->units);
    difference.is_of_failures = measure_is_effort(measure) && difference.p <= SIGNIFICANCE_LEVEL &&
                                !clearly_has_sign(earned, group->units, difference.estimate.value > 1);
    return difference;
}

/* When one target holds most of the time, a test can be sure of the sign while the interval spans it. */
int difference_sign(const Difference *difference)
{
    double none = measure_is_share(difference->measure) ? 0 : 1;
    Estimate estimate = difference->estimate;
    if (!(difference->p <= SIGNIFICANCE_LEVEL) || (estimate.low <= none && none <= estimate.high))
        return 0;
    return estimate.value > none ? 1 : -1;
}

static double seconds_until_solved(const RunResult *run)
{
    return run->solved > 0 ? run->solved_seconds : run->seconds;
}

/* Everything but the differences. The verdict is left unclear unless there can be none. */
static void tally(Contrast *contrast)
{
    const Matching *matching = contrast->group->matching;
    bool languages = matching->results->has_languages, any_success = false;
    double more_solved = 0, seconds_saved = 0;
    Cluster wins = {0};
    for (guint i = 0; i < contrast->group->rows->len; i++) {
        RunPair pair = pair_at(contrast, i);
        contrast->unlike_pairs += !pair.is_alike;
        contrast->superseded_pairs += pair.is_superseded;
        any_success |= pair.own->succeeded || pair.other->succeeded;
        more_solved +=
            languages ? pair.own->succeeded - pair.other->succeeded : pair.own->solved - pair.other->solved;
        seconds_saved += languages ? pair.other->cost.seconds - pair.own->cost.seconds
                                   : seconds_until_solved(pair.other) - seconds_until_solved(pair.own);
        if (pair.is_alike)
            cluster_add(&wins, (Cluster){pair_win(pair), 1});
    }
    contrast->wins = wins.numerator / wins.denominator;
    contrast->meets_rule = more_solved >= 0 && seconds_saved > 0;
    const Plan *own = matching_method(matching, contrast->column)->plan;
    const Plan *other = matching_method(matching, contrast->rival)->plan;
    contrast->verdict = own->seconds != other->seconds || own->evaluations != other->evaluations
                            ? VERDICT_OTHER_BUDGET
                        : !any_success           ? VERDICT_NONE_SOLVED
                        : contrast->unlike_pairs ? VERDICT_UNLIKE_CONDITIONS
                                                 : VERDICT_UNCLEAR;
    /* How soon two methods give up says nothing about either. */
    contrast->time = any_success ? difference_of(contrast, MEASURE_TIME) : untested(MEASURE_TIME);
}

static Ruling judge(const Contrast *contrast)
{
    int solves = difference_sign(&contrast->gain);
    int pace = contrast->time.is_of_failures ? 0 : difference_sign(&contrast->time);
    double gain = contrast->gain.estimate.value;
    if (contrast->meets_rule && gain >= 0 && contrast->time.estimate.value > 1 && (solves > 0 || pace > 0))
        return VERDICT_BETTER;
    if (solves > 0)
        return VERDICT_SOLVES_MORE;
    return solves < 0 || (pace < 0 && gain <= 0) ? VERDICT_WORSE : VERDICT_UNCLEAR;
}

static void adjust(Contrast *contrasts, size_t count)
{
    g_autofree double *p_values = g_new(double, 2 * count);
    size_t tests = 0;
    for (size_t i = 0; i < count; i++) {
        p_values[2 * i] = contrasts[i].gain.p;
        p_values[2 * i + 1] = contrasts[i].time.p;
        tests += !isnan(contrasts[i].gain.p) + !isnan(contrasts[i].time.p);
    }
    significance_holm(p_values, 2 * count);
    for (size_t i = 0; i < count; i++) {
        contrasts[i].gain.p = p_values[2 * i];
        contrasts[i].time.p = p_values[2 * i + 1];
        contrasts[i].too_few = !significance_is_attainable(contrasts[i].group->units, MAX(tests, 1));
    }
}

/* Verdicts rest on the tests of success and time, whatever other measure is asked for. */
static GArray *evaluate(GArray *array, Measure measure)
{
    if (!array->len)
        return array;
    Contrast *contrasts = (Contrast *)array->data;
    Measure success = measure_of_success(contrasts->group->matching->results);
    for (Contrast *contrast = contrasts; contrast < contrasts + array->len; contrast++) {
        if (contrast->column == contrast->rival)
            continue;
        tally(contrast);
        contrast->gain = difference_of(contrast, success);
    }
    g_autofree Contrast *judged = g_memdup2(contrasts, array->len * sizeof *contrasts);
    adjust(judged, array->len);
    for (guint i = 0; i < array->len; i++) {
        Contrast *contrast = &contrasts[i];
        if (contrast->verdict == VERDICT_UNCLEAR)
            contrast->verdict = judge(&judged[i]);
        if (contrast->column != contrast->rival && measure != success && measure != MEASURE_TIME)
            contrast->gain = difference_of(contrast, measure);
    }
    adjust(contrasts, array->len);
    return array;
}

static void add_contrast(GArray *contrasts, const Group *group, uint32_t column, uint32_t rival)
{
    Contrast contrast = {group,
                         column,
                         rival,
                         VERDICT_IS_REFERENCE,
                         .gain = untested(MEASURE_SOLVED),
                         .time = untested(MEASURE_TIME),
                         .wins = NAN};
    g_array_append_val(contrasts, contrast);
}

GArray *contrasts_with_reference(const GPtrArray *groups, Measure measure)
{
    GArray *contrasts = g_array_new(false, false, sizeof(Contrast));
    for (guint i = 0; i < groups->len; i++) {
        const Group *group = groups->pdata[i];
        for (uint32_t column = 0; column < group->matching->methods->len; column++)
            add_contrast(contrasts, group, column, group->matching->reference);
    }
    return evaluate(contrasts, measure);
}

GArray *contrasts_of_all_pairs(const GPtrArray *groups, Measure measure)
{
    GArray *contrasts = g_array_new(false, false, sizeof(Contrast));
    for (guint i = 0; i < groups->len; i++) {
        const Group *group = groups->pdata[i];
        for (uint32_t rival = 0; rival < group->matching->methods->len; rival++)
            for (uint32_t column = rival + 1; column < group->matching->methods->len; column++)
                add_contrast(contrasts, group, column, rival);
    }
    return evaluate(contrasts, measure);
}

const char *contrast_rule_text(const Contrast *contrast)
{
    if (contrast->verdict == VERDICT_IS_REFERENCE || contrast->verdict == VERDICT_OTHER_BUDGET ||
        contrast->unlike_pairs)
        return "";
    return contrast->meets_rule ? "yes" : "no";
}

static void append_finding(GString *text, const Difference *difference)
{
    static const char *const words[MEASURES][2] = {
        [MEASURE_SOLVED] = {"fewer solved", "more solved"},
        [MEASURE_COMPACT] = {"fewer compact", "more compact"},
        [MEASURE_EQUIVALENT] = {"fewer equivalent", "more equivalent"},
        [MEASURE_ACCURACY] = {"less accurate", "more accurate"},
        [MEASURE_ACCURATE] = {"less accurate", "more accurate"},
        [MEASURE_CORRECTNESS] = {"less correct", "more correct"},
        [MEASURE_TIME] = {"slower", "faster"},
        [MEASURE_EVALUATIONS] = {"more evaluations", "fewer evaluations"},
        [MEASURE_STATES] = {"more states", "fewer states"},
        [MEASURE_ERRORS] = {"more errors", "fewer errors"},
    };
    int sign = difference_sign(difference);
    if (!sign)
        return;
    g_string_append(text, text->len ? ", " : "");
    if (difference->is_of_failures && difference->measure == MEASURE_TIME)
        g_string_append(text, sign > 0 ? "fails sooner" : "fails later");
    else if (difference->is_of_failures)
        g_string_append(text, sign > 0 ? "fails in fewer evaluations" : "fails in more evaluations");
    else if (*words[difference->measure])
        g_string_append(text, words[difference->measure][sign > 0]);
    else
        g_string_append_printf(text, "%s %s", sign > 0 ? "higher" : "lower",
                               measure_name(difference->measure));
}

char *contrast_evidence(const Contrast *contrast)
{
    GString *text = g_string_new(NULL);
    append_finding(text, &contrast->gain);
    append_finding(text, &contrast->time);
    if (!text->len)
        g_string_append(text, contrast->too_few ? "too few runs to tell" : "no clear difference");
    return g_string_free(text, false);
}
