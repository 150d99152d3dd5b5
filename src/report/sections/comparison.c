#include "report/sections/sections.h"

#include "report/axes.h"
#include "report/sections/table.h"
#include "report/statistics/thinness.h"

#include <math.h>

static void add_grade(Section *section, const Report *report, GArray *grades, Measure grade)
{
    if (!measure_applies(report->matching, grade))
        return;
    g_array_append_val(grades, grade);
    table_add_measure_column(section, report, grade);
}

/* The main grades as far as they apply, and the report's own measure. Adds their columns. BCR leads, since a
 * DFA that rejects everything can be accurate. */
static GArray *add_grade_columns(Section *section, const Report *report, bool in_full)
{
    GArray *grades = g_array_new(false, false, sizeof(Measure));
    add_grade(section, report, grades, MEASURE_BCR);
    for (Measure grade = 0; measure_is_share(grade); grade++) {
        bool is_of_class = grade == MEASURE_SENSITIVITY || grade == MEASURE_SPECIFICITY;
        if (grade != MEASURE_BCR &&
            (grade <= MEASURE_ACCURACY || grade == report->measure || (in_full && is_of_class)))
            add_grade(section, report, grades, grade);
    }
    return grades;
}

static bool has_any(const Report *report, uint64_t (*count)(const Group *group, uint32_t column))
{
    for (guint i = 0; i < report_entries(report); i++)
        if (count(report_entry(report, i).group, report_entry(report, i).column))
            return true;
    return false;
}

static bool has_verdict(const Report *report, Ruling verdict)
{
    for (guint i = 0; report->contrasts && i < report_entries(report); i++)
        if (report_entry(report, i).contrast->verdict == verdict)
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
    if (measure_applies(matching, MEASURE_BCR))
        g_string_append(
            note, ". bcr: the harmonic mean of the shares of accepted and of rejected words that are right");
    if (report->measure == MEASURE_ACCURATE || report->measure == MEASURE_CORRECTNESS ||
        report->measure == MEASURE_BCR99)
        g_string_append_printf(note, ". %s: %s", measure_name(report->measure),
                               measure_title(report->measure));
    section_add_note(
        section,
        "%s. Mean evaluations and total time count each run until it was first %s, or else to its end.",
        note->str, measure_name(measure_of_success(matching->results)));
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
            languages
                ? "at least as many equivalent as the reference in less total time, and clearly more or "
                  "faster."
                : "at least as many solved as the reference in less total time, and clearly more or faster.",
        [VERDICT_SOLVES_MORE] = "clearly more successes than the reference, but not in less total time.",
        [VERDICT_WORSE] = "clearly fewer successes than the reference, or no more and clearly slower.",
        [VERDICT_UNCLEAR] = "the paired tests show neither to be ahead. That does not make them equal.",
        [VERDICT_NONE_SOLVED] = languages ? "no verdict, since neither method learned a language."
                                          : "no verdict, since neither method solved anything.",
        [VERDICT_UNLIKE_CONDITIONS] =
            "no verdict, since the two ran on other hosts, builds or numbers of jobs.",
        [VERDICT_OTHER_BUDGET] = "no verdict, since the two had different budgets.",
    };
    for (Ruling verdict = 0; verdict < G_N_ELEMENTS(reasons); verdict++)
        if (reasons[verdict] && has_verdict(report, verdict))
            section_add_note(section, "%s: %s", verdict_text(verdict), reasons[verdict]);
    if (languages && report->contrasts)
        section_add_note(section, "On languages, equivalent takes the place of solved, since feedback gives "
                                  "each run its own sample.");
    for (guint i = 0; report->contrasts && i < report_entries(report); i++) {
        if (report_entry(report, i).contrast->superseded_pairs) {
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

static bool has_sample_files(const Plan *plan)
{
    for (guint i = 0; i < plan->cells->len; i++)
        if (!plan_cell(plan, i)->family->source.facts.states)
            return true;
    return false;
}

static void explain_empty_solutions(Section *section, const Report *report)
{
    section_add_note(
        section, "empty: solved, but under half right on the test, or on a sample of one class%s.",
        has_sample_files(report->results->plan)
            ? ", or too large. On a sample file, verdicts and times count only the answers that have "
              "under twice the states of the smallest one, and that do more than store the sample"
            : "");
}

static void add_mean(Section *section, Entry entry, Measure measure)
{
    if (measure == MEASURE_SOLVED)
        add_solved_count(section, entry);
    else
        table_add_figure(section, measure_mean(entry.group, entry.column, measure), word_of_measure(measure));
    table_compete(section, entry, measure);
}

void add_verdicts(Page *page, const Report *report)
{
    g_autofree char *budget = word_budget(report->results->plan);
    Section *section =
        table_start(page, report, "results", g_strdup_printf("Results with a budget of %s a run", budget));
    g_autoptr(GArray) means = add_grade_columns(section, report, false);
    if (has_sample_files(report->results->plan) || report->measure == MEASURE_STATES)
        add_grade(section, report, means, MEASURE_STATES);
    if (report->measure == MEASURE_ERRORS)
        add_grade(section, report, means, MEASURE_ERRORS);
    add_grade(section, report, means, MEASURE_EVALUATIONS);
    bool failures = has_any(report, measure_failures), empties = has_any(report, count_empty_solutions);
    bool verdicts = report->contrasts && report->matching->methods->len > 1, remarks = false;
    for (guint i = 0; *report->by && !remarks && i < report->groups->len; i++)
        remarks = *thinness_text(thinness_of(report->groups->pdata[i]));
    section_add_columns(section, "total time", failures ? "failed" : NULL, NULL);
    section_add_columns(section, empties ? "empty" : NULL, NULL);
    section_add_columns(section, remarks ? "sample" : NULL, NULL);
    section_add_columns(section, verdicts ? "verdict" : NULL, NULL);
    const char *remark = "";
    for (guint i = 0; i < report_entries(report); i++) {
        Entry entry = report_entry(report, i);
        table_start_row(section, entry.group, entry.column);
        for (guint mean = 0; mean < means->len; mean++)
            add_mean(section, entry, g_array_index(means, Measure, mean));
        table_add_figure(section, measure_total(entry.group, entry.column, MEASURE_TIME).numerator,
                         word_seconds);
        table_compete(section, entry, MEASURE_TIME);
        if (failures)
            table_add_figure(section, (double)measure_failures(entry.group, entry.column), word_count);
        if (empties)
            table_add_figure(section, (double)count_empty_solutions(entry.group, entry.column), word_count);
        if (remarks)
            section_add_text(section,
                             remark = entry.column ? remark : thinness_text(thinness_of(entry.group)));
        if (verdicts)
            section_add_text(section, verdict_text(entry.contrast->verdict));
    }
    explain_grades(section, report);
    explain_gaps(section, report);
    if (failures)
        section_add_note(section,
                         "failed: crashed, killed or unreadable. Such a run is charged its whole budget.");
    if (empties)
        explain_empty_solutions(section, report);
    explain_verdicts(section, report);
}

void add_grades(Page *page, const Report *report)
{
    Section *section = table_start(page, report, "grades", g_strdup("Grades with 95% intervals"));
    g_autoptr(GArray) grades = add_grade_columns(section, report, true);
    section->is_matrix = grades->len > 5;
    bool shows_baseline = *report->by && measure_applies(report->matching, MEASURE_ACCURACY), lone = false;
    section_add_columns(section, shows_baseline ? "one state" : NULL, NULL);
    for (guint i = 0; i < report_entries(report); i++) {
        Entry entry = report_entry(report, i);
        table_start_row(section, entry.group, entry.column);
        for (guint position = 0; position < grades->len; position++) {
            Measure grade = g_array_index(grades, Measure, position);
            table_add_estimate(section, measure_estimate(entry.group, entry.column, grade), word_percent);
            table_compete(section, entry, grade);
        }
        if (shows_baseline)
            table_add_figure(section, measure_baseline(entry.group), word_percent);
        lone |= entry.group->targets == 1;
    }
    if (shows_baseline)
        section_add_note(section, "one state: the accuracy of a one-state machine.");
    if (lone)
        section_add_note(section,
                         "An interval for a single target comes from its samples, and speaks of it alone. "
                         "One sample gives none, however often it is repeated: set samples.count.");
}

void add_costs(Page *page, const Report *report)
{
    Section *section = table_start(page, report, "cost", g_strdup("Cost of a run"));
    bool wins = report->contrasts && report->matching->methods->len > 1;
    section_add_columns(section, "median time", "time to a solution", "median evaluations", NULL);
    table_add_measure_column(section, report, MEASURE_STATES);
    section_add_columns(section, wins ? "wins" : NULL, NULL);
    for (guint i = 0; i < report_entries(report); i++) {
        Entry entry = report_entry(report, i);
        table_start_row(section, entry.group, entry.column);
        table_add_figure(section, measure_median(entry.group, entry.column, MEASURE_TIME), word_seconds);
        table_compete(section, entry, MEASURE_TIME);
        table_add_estimate(section, measure_to_solution(entry.group, entry.column, MEASURE_TIME),
                           word_seconds);
        table_compete(section, entry, MEASURE_TIME);
        table_add_figure(section, measure_median(entry.group, entry.column, MEASURE_EVALUATIONS),
                         word_amount);
        table_compete(section, entry, MEASURE_EVALUATIONS);
        add_mean(section, entry, MEASURE_STATES);
        if (wins)
            table_add_figure(section, entry.contrast->wins, word_percent);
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
