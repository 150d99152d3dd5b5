#include "report/sections/sections.h"

#include "report/axes.h"
#include "report/sections/wording.h"

#include <math.h>

static Section *start_table(Page *page, const Report *report, const char *name, char *title)
{
    Section *section = page_add_section(page, name, title);
    for (char **axis = report->by; *axis; axis++)
        section_add_key_column(section, *axis);
    section_add_key_column(section, "method");
    return section;
}

static void start_row(Section *section, Entry entry)
{
    for (char **value = entry.group->values; *value; value++)
        section_add_number(section, axis_number(*value), g_strdup(*value));
    section_add_text(section, matching_method(entry.group->matching, entry.column)->label);
}

static void add_figure(Section *section, double value, Wording word)
{
    section_add_number(section, value, word(value));
}

static void add_estimate(Section *section, Estimate estimate, Wording word)
{
    section_add_number(section, estimate.value, word_estimate(estimate, word));
}

static double mean_of(Entry entry, Measure measure)
{
    Cluster total = measure_total(entry.group, entry.column, measure);
    return total.numerator / total.denominator;
}

/* The four grades as far as they apply, and the report's own measure. Adds their columns. */
static GArray *add_grade_columns(Section *section, const Report *report)
{
    GArray *grades = g_array_new(false, false, sizeof(Measure));
    for (Measure measure = 0; measure_is_share(measure); measure++) {
        if ((measure <= MEASURE_ACCURACY || measure == report->measure) &&
            measure_applies(report->matching, measure)) {
            g_array_append_val(grades, measure);
            section_add_columns(section, measure_name(measure), NULL);
        }
    }
    return grades;
}

static bool has_failures(const Report *report)
{
    for (guint i = 0; i < report_entries(report); i++)
        if (measure_failures(report_entry(report, i).group, report_entry(report, i).column))
            return true;
    return false;
}

static bool has_verdict(const Report *report, Ruling verdict)
{
    for (guint i = 0; report->contrasts && i < report_entries(report); i++)
        if (report->contrasts[i].verdict == verdict)
            return true;
    return false;
}

static bool has_noise(const Results *results)
{
    for (guint i = 0; i < results->plan->cells->len; i++) {
        const char *noise = cell_axis(plan_cell(results->plan, i), "noise");
        if (noise && axis_number(noise) > 0)
            return true;
    }
    return false;
}

static void explain_grades(Section *section, const Report *report)
{
    const Matching *matching = report->matching;
    bool has_sizes = measure_applies(matching, MEASURE_COMPACT);
    g_autoptr(GString) note = g_string_new("solved: fits the sample");
    if (has_noise(matching->results))
        g_string_append(note, " (up to its noise)");
    bool languages = matching->results->has_languages;
    if (has_sizes)
        g_string_append(
            note, languages ? ", with all that feedback added. compact: within the target's bounds"
                            : " with under twice the target's states. compact: with no more states than it");
    if (measure_applies(matching, MEASURE_EQUIVALENT))
        g_string_append(note, languages ? ". equivalent: passes the language's test, which is no proof"
                                        : ". equivalent: behaves as the target on every input");
    if (measure_applies(matching, MEASURE_ACCURACY)) {
        g_string_append(note, ". accuracy: fresh sequences answered right");
        g_autoptr(GPtrArray) whole = groups_by(matching, (const char *[]){NULL});
        double baseline = measure_baseline(whole->pdata[0]);
        g_autofree char *percent = word_percent(baseline);
        if (!isnan(baseline))
            g_string_append_printf(note, " (a one-state machine gets %s)", percent);
    }
    if (report->measure > MEASURE_ACCURACY)
        g_string_append_printf(note, ". %s: %s", measure_name(report->measure),
                               measure_title(report->measure));
    section_add_note(section, "%s. evaluations: the mean of a run.", note->str);
}

/* In a mix of targets and sample files, the shares of one row have different denominators. */
static void explain_gaps(Section *section, const Report *report)
{
    g_autoptr(GPtrArray) whole = groups_by(report->matching, (const char *[]){NULL});
    for (Measure grade = MEASURE_COMPACT; grade <= MEASURE_ACCURACY; grade++) {
        double graded = measure_total(whole->pdata[0], 0, grade).denominator;
        if (graded && graded < report->matching->rows)
            section_add_note(section, "%s applies to %.0f of a method's %u runs.", measure_name(grade),
                             graded, report->matching->rows);
    }
}

static void explain_verdicts(Section *section, const Report *report)
{
    bool languages = report->results->has_languages;
    const char *const reasons[] = {
        [VERDICT_BETTER] =
            languages ? "at least as many equivalent as the reference, in less total time. On languages that "
                        "grade takes the place of solved, since feedback gives each run its own sample."
                      : "at least as many solved as the reference, in less total time.",
        [VERDICT_NONE_SOLVED] = languages ? "no verdict, since neither method learned a language."
                                          : "no verdict, since neither method solved anything.",
        [VERDICT_UNLIKE_CONDITIONS] =
            "no verdict, since the two ran on other hosts, builds or numbers of jobs.",
        [VERDICT_OTHER_BUDGET] = "no verdict, since the two had different budgets.",
    };
    for (Ruling verdict = 0; verdict < G_N_ELEMENTS(reasons); verdict++)
        if (reasons[verdict] && (has_verdict(report, verdict) ||
                                 (verdict == VERDICT_BETTER && has_verdict(report, VERDICT_NOT_BETTER))))
            section_add_note(section, "%s: %s", verdict_text(verdict), reasons[verdict]);
    for (guint i = 0; report->contrasts && i < report_entries(report); i++) {
        if (report->contrasts[i].superseded_pairs) {
            section_add_note(section, "The reference was timed more than once. Each method is judged against "
                                      "the timing under its own conditions; the table shows the latest.");
            break;
        }
    }
}

static void add_solved_count(Section *section, Entry entry)
{
    Cluster total = measure_total(entry.group, entry.column, MEASURE_SOLVED);
    double share = total.numerator / total.denominator;
    g_autofree char *percent = word_percent(share);
    section_add_number(section, share,
                       g_strdup_printf("%.0f/%.0f (%s)", total.numerator, total.denominator, percent));
}

void add_verdicts(Page *page, const Report *report)
{
    g_autofree char *budget = word_budget(report->results->plan);
    Section *section =
        start_table(page, report, "results", g_strdup_printf("Results with a budget of %s a run", budget));
    g_autoptr(GArray) grades = add_grade_columns(section, report);
    bool shows_states = !measure_applies(report->matching, MEASURE_COMPACT), failures = has_failures(report);
    bool verdicts = report->contrasts && report->matching->methods->len > 1;
    section_add_columns(section, shows_states ? "states" : NULL, NULL);
    section_add_columns(section, "evaluations", "total time", failures ? "failed" : NULL, NULL);
    section_add_columns(section, verdicts ? "verdict" : NULL, NULL);
    for (guint i = 0; i < report_entries(report); i++) {
        Entry entry = report_entry(report, i);
        start_row(section, entry);
        add_solved_count(section, entry);
        for (guint grade = 1; grade < grades->len; grade++)
            add_figure(section, mean_of(entry, g_array_index(grades, Measure, grade)), word_percent);
        if (shows_states)
            add_figure(section, mean_of(entry, MEASURE_STATES), word_amount);
        add_figure(section, mean_of(entry, MEASURE_EVALUATIONS), word_amount);
        add_figure(section, measure_total(entry.group, entry.column, MEASURE_TIME).numerator, word_seconds);
        if (failures)
            add_figure(section, (double)measure_failures(entry.group, entry.column), word_count);
        if (verdicts)
            section_add_text(section, verdict_text(entry.contrast->verdict));
    }
    explain_grades(section, report);
    explain_gaps(section, report);
    if (failures)
        section_add_note(section,
                         "failed: crashed, killed or unreadable. Such a run is charged its whole budget.");
    explain_verdicts(section, report);
}

void add_tests(Page *page, const Report *report)
{
    const Matching *matching = report->matching;
    if (!report->contrasts || matching->methods->len < 2)
        return;
    const char *reference = matching_method(matching, matching->reference)->label;
    Section *section =
        start_table(page, report, "tests", g_strdup_printf("Paired tests against '%s'", reference));
    g_autofree char *gain = g_strconcat(measure_name(report->measure), " (points)", NULL);
    section_add_columns(section, gain, "p", "speed-up", "p", "evidence", NULL);
    uint64_t unlike_pairs = 0;
    bool too_few = false, of_failures = false, overruled = false;
    for (guint i = 0; i < report_entries(report); i++) {
        Entry entry = report_entry(report, i);
        if (entry.column == matching->reference)
            continue;
        start_row(section, entry);
        add_estimate(section, entry.contrast->gain, word_points);
        add_figure(section, entry.contrast->gain_p, word_p_value);
        add_estimate(section, entry.contrast->speed_up, word_factor);
        add_figure(section, entry.contrast->time_p, word_p_value);
        section_add_number(section, NAN, contrast_evidence(entry.contrast, report->measure));
        too_few |= entry.contrast->too_few;
        of_failures |= entry.contrast->time_is_of_failures && contrast_time_is_clear(entry.contrast);
        overruled |=
            (entry.contrast->gain_p <= SIGNIFICANCE_LEVEL && !contrast_gain_is_clear(entry.contrast)) ||
            (entry.contrast->time_p <= SIGNIFICANCE_LEVEL && !contrast_time_is_clear(entry.contrast));
        unlike_pairs += entry.contrast->unlike_pairs;
    }
    section_add_note(section,
                     "Brackets hold 95%% intervals. Targets are the unit of the tests, and p has Holm's "
                     "correction for this table.");
    if (report->measure == MEASURE_CORRECTNESS)
        section_add_note(section,
                         "The gain counts only the pairs in which both solved, so it need not be the "
                         "difference of the two shares.");
    if (overruled)
        section_add_note(section,
                         "A small p is not claimed as a difference where its interval allows for none: "
                         "a few targets outweigh the rest. More targets help.");
    if (of_failures)
        section_add_note(section,
                         "fails sooner, fails later: the total times differ, but not clearly so once "
                         "a run gets no credit for ending unsolved.");
    if (too_few)
        section_add_note(section, "too few runs to tell: no outcome on so few targets could be significant. "
                                  "More targets help, or fewer rows; more repeats do not.");
    g_autofree char *pairs = word_counted(unlike_pairs, "pair");
    if (unlike_pairs)
        section_add_note(section, "Speed-ups leave out %s of runs that were timed under unlike conditions.",
                         pairs);
}

void add_grades(Page *page, const Report *report)
{
    Section *section = start_table(page, report, "grades", g_strdup("Grades with 95% intervals"));
    g_autoptr(GArray) grades = add_grade_columns(section, report);
    bool shows_baseline = *report->by && measure_applies(report->matching, MEASURE_ACCURACY), lone = false;
    section_add_columns(section, shows_baseline ? "one state" : NULL, NULL);
    for (guint i = 0; i < report_entries(report); i++) {
        Entry entry = report_entry(report, i);
        start_row(section, entry);
        for (guint grade = 0; grade < grades->len; grade++)
            add_estimate(section,
                         measure_estimate(entry.group, entry.column, g_array_index(grades, Measure, grade)),
                         word_percent);
        if (shows_baseline)
            add_figure(section, measure_baseline(entry.group), word_percent);
        lone |= group_targets(entry.group) == 1;
    }
    if (shows_baseline)
        section_add_note(section, "one state: the accuracy of a one-state machine.");
    if (lone)
        section_add_note(section,
                         "An interval for a single target comes from its runs, and speaks of it alone.");
}

void add_costs(Page *page, const Report *report)
{
    Section *section = start_table(page, report, "cost", g_strdup("Cost of a run"));
    bool wins = report->contrasts && report->matching->methods->len > 1;
    section_add_columns(section, "median time", "time to a solution", "median evaluations", "states",
                        wins ? "wins" : NULL, NULL);
    for (guint i = 0; i < report_entries(report); i++) {
        Entry entry = report_entry(report, i);
        start_row(section, entry);
        add_figure(section, measure_median(entry.group, entry.column, MEASURE_TIME), word_seconds);
        add_estimate(section, measure_time_to_solution(entry.group, entry.column), word_seconds);
        add_figure(section, measure_median(entry.group, entry.column, MEASURE_EVALUATIONS), word_amount);
        add_figure(section, mean_of(entry, MEASURE_STATES), word_amount);
        if (wins)
            add_figure(section, entry.contrast->wins, word_percent);
    }
    section_add_note(
        section,
        "time to a solution: the time of all runs, failed ones too, for each %s one. states: the "
        "mean over consistent answers.%s",
        measure_name(measure_of_success(report->results)),
        wins ? " wins: the effect size, the share of pairs that the method solves alone or sooner "
               "than the reference, a tie counting half."
             : "");
}
