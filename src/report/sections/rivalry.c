#include "report/sections/sections.h"

#include "report/sections/table.h"

#include <math.h>

static void add_test_columns(Section *section, const Report *report)
{
    /* Time has its columns in any case. */
    Measure measure = report->measure == MEASURE_TIME ? measure_of_success(report->results) : report->measure;
    g_autofree char *gain =
        g_strconcat(measure_name(measure), measure_is_share(measure) ? "\n(points)" : "\n(saving)", NULL);
    section_add_columns(section, gain, "p", "speed-up", "time p", "evidence", NULL);
}

static void add_test_cells(Section *section, const Contrast *contrast)
{
    table_add_estimate(section, contrast->gain.estimate, word_of_gain(contrast->gain.measure));
    table_add_figure(section, contrast->gain.p, word_p_value);
    table_add_estimate(section, contrast->time.estimate, word_factor);
    table_add_figure(section, contrast->time.p, word_p_value);
    section_add_number(section, NAN, contrast_evidence(contrast));
}

static bool is_overruled(const Difference *difference)
{
    return difference->p <= SIGNIFICANCE_LEVEL && !difference_sign(difference);
}

static const char *units_of(const Report *report)
{
    guint lone = 0;
    for (guint i = 0; i < report->groups->len; i++)
        lone += ((const Group *)report->groups->pdata[i])->targets == 1;
    return !lone ? "Targets are the independent units"
           : lone < report->groups->len
               ? "The independent units are targets, or a single target's samples"
               : "The units are the samples of a single target, so this speaks of it alone";
}

static void explain_tests(Section *section, const Report *report, const GArray *contrasts)
{
    uint64_t unlike_pairs = 0;
    bool too_few = false, of_failures = false, overruled = false;
    for (guint i = 0; i < contrasts->len; i++) {
        const Contrast *contrast = &g_array_index(contrasts, Contrast, i);
        too_few |= contrast->too_few;
        of_failures |= contrast->time.is_of_failures && difference_sign(&contrast->time);
        overruled |= is_overruled(&contrast->gain) || is_overruled(&contrast->time);
        unlike_pairs += contrast->unlike_pairs;
    }
    section_add_note(section, "Brackets hold 95%% intervals, and p has Holm's correction for this table. %s.",
                     units_of(report));
    if (!measure_is_share(report->measure) && report->measure != MEASURE_TIME)
        section_add_note(section, "saving: the other's total over the method's, so above 1 is better.");
    if (report->measure == MEASURE_CORRECTNESS || report->measure == MEASURE_STATES)
        section_add_note(section, "Only the pairs in which both fit the sample count for %s.",
                         measure_name(report->measure));
    if (overruled)
        section_add_note(section,
                         "A small p is not claimed as a difference where its interval allows for none: "
                         "a few targets outweigh the rest. More targets help.");
    if (of_failures)
        section_add_note(section,
                         "fails sooner, fails later: the total times differ, but not clearly so once "
                         "a run gets no credit for ending unsolved.");
    if (too_few)
        section_add_note(section, "too few runs to tell: no outcome on so few units could be significant. "
                                  "More targets help, or fewer rows; more repeats do not.");
    g_autofree char *pairs = word_counted(unlike_pairs, "pair");
    if (unlike_pairs)
        section_add_note(section, "Speed-ups leave out %s of runs that were timed under unlike conditions.",
                         pairs);
}

void add_tests(Page *page, const Report *report)
{
    const Matching *matching = report->matching;
    if (!report->contrasts || matching->methods->len < 2)
        return;
    const char *reference = matching_method(matching, matching->reference)->label;
    Section *section =
        table_start(page, report, "tests", g_strdup_printf("Paired tests against '%s'", reference));
    add_test_columns(section, report);
    section_add_columns(section, "proposal\nrule", NULL);
    for (guint i = 0; i < report_entries(report); i++) {
        Entry entry = report_entry(report, i);
        if (entry.column == matching->reference)
            continue;
        table_start_row(section, entry.group, entry.column);
        add_test_cells(section, entry.contrast);
        section_add_text(section, contrast_rule_text(entry.contrast));
    }
    explain_tests(section, report, report->contrasts);
    section_add_note(section, "proposal rule: at least as many %s in less total time, be it by chance.",
                     measure_name(measure_of_success(report->results)));
}

void add_pairs(Page *page, const Report *report)
{
    if (report->matching->methods->len < 2)
        return;
    g_autoptr(GArray) contrasts = contrasts_of_all_pairs(report->groups, report->measure);
    Section *section = table_start(page, report, "pairs", g_strdup("Paired tests of all pairs"));
    section_add_key_column(section, "against");
    add_test_columns(section, report);
    section_add_columns(section, "verdict", NULL);
    for (guint i = 0; i < contrasts->len; i++) {
        const Contrast *contrast = &g_array_index(contrasts, Contrast, i);
        table_start_row(section, contrast->group, contrast->column);
        section_add_text(section, matching_method(report->matching, contrast->rival)->label);
        add_test_cells(section, contrast);
        section_add_text(section, verdict_text(contrast->verdict));
    }
    explain_tests(section, report, contrasts);
}

void add_ranks(Page *page, const Report *report)
{
    if (!report->rankings)
        return;
    g_autofree char *measure = word_ranked(report->matching, report->measure);
    Section *section = table_start(page, report, "ranks", g_strconcat("Mean ranks by ", measure, NULL));
    section_add_columns(section, "mean rank", "Friedman p", "critical difference", NULL);
    for (guint i = 0; i < report_entries(report); i++) {
        Entry entry = report_entry(report, i);
        double rank = entry.ranking->mean_ranks[entry.column];
        table_start_row(section, entry.group, entry.column);
        table_add_figure(section, rank, word_rank);
        section_enter(section, i / report->matching->methods->len, -rank);
        table_add_figure(section, entry.ranking->p, word_p_value);
        table_add_figure(section, entry.ranking->critical_difference, word_rank);
    }
    section_add_note(
        section,
        "%s, and on each the best method has rank 1. If Friedman's p is at most 0.05, two methods "
        "differ whose mean ranks lie further apart than Nemenyi's critical difference.",
        units_of(report));
}
