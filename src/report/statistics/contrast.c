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

static inline RunPair pair_at(const Contrast *contrast, guint position)
{
    const Matching *matching = contrast->group->matching;
    uint32_t row = group_row(contrast->group, position);
    const RunResult *own = matching_run(matching, row, contrast->column);
    const RunResult *current = matching_run(matching, row, contrast->rival);
    const RunResult *like = own->conditions == current->conditions
                                ? current
                                : matching_run_like(matching, row, contrast->rival, own);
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

/* The sums of one measure by unit. */
typedef struct {
    Measure measure;
    Cluster *sums;
    double *gains,
        *earned; /* what the method gains, and the part of that in which the cheaper run succeeded */
} Ledger;

static Ledger ledger_for(const Group *group, Measure measure)
{
    return (Ledger){measure, g_new0(Cluster, group->units), g_new0(double, group->units),
                    g_new0(double, group->units)};
}

static void ledger_clear(Ledger *ledger)
{
    g_free(ledger->sums);
    g_free(ledger->gains);
    g_free(ledger->earned);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ledger, ledger_clear)

static inline void enter_shares(Ledger *ledger, uint32_t unit, double own, double other)
{
    cluster_add(&ledger->sums[unit], (Cluster){own - other, 1});
    ledger->gains[unit] += own - other;
}

static inline void enter_costs(Ledger *ledger, uint32_t unit, RunPair pair, double own, double other)
{
    cluster_add(&ledger->sums[unit], (Cluster){other, own});
    ledger->gains[unit] += other - own;
    ledger->earned[unit] += (other - own) * (own < other ? pair.own : pair.other)->succeeded;
}

static Difference test_ledger(const Ledger *ledger, uint32_t units)
{
    Difference difference = untested(ledger->measure);
    difference.estimate = interval_of_ratio(
        ledger->sums, units, measure_is_share(ledger->measure) ? SCALE_SIGNED : SCALE_POSITIVE);
    if (units > 1 && !isnan(difference.estimate.value))
        difference.p = significance_of_differences(ledger->gains, units);
    difference.is_of_failures = measure_is_effort(ledger->measure) && difference.p <= SIGNIFICANCE_LEVEL &&
                                !clearly_has_sign(ledger->earned, units, difference.estimate.value > 1);
    return difference;
}

/* In any measure but success and time, which `tally` covers. */
static Difference difference_of(const Contrast *contrast, Measure measure)
{
    const Group *group = contrast->group;
    g_auto(Ledger) ledger = ledger_for(group, measure);
    for (guint i = 0; i < group->rows->len; i++) {
        RunPair pair = pair_at(contrast, i);
        Cluster own = measure_of_run(pair.own, measure), other = measure_of_run(pair.other, measure);
        if (!own.denominator || !other.denominator)
            continue;
        if (measure_is_share(measure))
            enter_shares(&ledger, group->unit[i], own.numerator, other.numerator);
        else
            enter_costs(&ledger, group->unit[i], pair, own.numerator, other.numerator);
    }
    return test_ledger(&ledger, group->units);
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
    return run->solved > 0 ? run->solved_at.seconds : run->seconds;
}

/* All that a verdict rests on, in one pass. The verdict is left unclear unless there can be none. */
static void tally(Contrast *contrast)
{
    const Matching *matching = contrast->group->matching;
    bool languages = matching->results->has_languages, any_success = false;
    double more_solved = 0, seconds_saved = 0;
    Cluster wins = {0};
    g_auto(Ledger) successes = ledger_for(contrast->group, measure_of_success(matching->results));
    g_auto(Ledger) times = ledger_for(contrast->group, MEASURE_TIME);
    for (guint i = 0; i < contrast->group->rows->len; i++) {
        RunPair pair = pair_at(contrast, i);
        contrast->unlike_pairs += !pair.is_alike;
        contrast->superseded_pairs += pair.is_superseded;
        any_success |= pair.own->succeeded || pair.other->succeeded;
        more_solved +=
            languages ? pair.own->succeeded - pair.other->succeeded : pair.own->solved - pair.other->solved;
        seconds_saved += languages ? pair.other->cost.seconds - pair.own->cost.seconds
                                   : seconds_until_solved(pair.other) - seconds_until_solved(pair.own);
        uint32_t unit = contrast->group->unit[i];
        enter_shares(&successes, unit, pair.own->succeeded, pair.other->succeeded);
        if (pair.is_alike) {
            enter_costs(&times, unit, pair, pair.own->cost.seconds, pair.other->cost.seconds);
            cluster_add(&wins, (Cluster){pair_win(pair), 1});
        }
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
    contrast->gain = test_ledger(&successes, contrast->group->units);
    /* How soon two methods give up says nothing about either. */
    contrast->time = any_success ? test_ledger(&times, contrast->group->units) : untested(MEASURE_TIME);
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
    for (guint i = 0; i < array->len; i++)
        if (contrasts[i].column != contrasts[i].rival)
            tally(&contrasts[i]);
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
