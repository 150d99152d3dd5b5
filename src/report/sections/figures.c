#include "report/sections/figures.h"

#include "report/axes.h"
#include "report/sections/wording.h"
#include "report/statistics/thinness.h"

#include <math.h>
#include <string.h>

/* `word` is NULL for text. Both arguments that are text are borrowed. */
typedef struct {
    void (*take)(void *context, const char *name, double value, Wording word, const char *text);
    void *context;
} Sink;

static void give_number(Sink sink, const char *name, double value, Wording word)
{
    sink.take(sink.context, name, value, word, NULL);
}

static void give_text(Sink sink, const char *name, const char *text)
{
    sink.take(sink.context, name, NAN, NULL, text);
}

static void give_suffixed(Sink sink, const char *name, const char *suffix, double value, Wording word)
{
    g_autofree char *whole = g_strconcat(name, suffix, NULL);
    give_number(sink, whole, value, word);
}

static void give_estimate(Sink sink, const char *name, Estimate estimate, Wording word)
{
    give_number(sink, name, estimate.value, word);
    give_suffixed(sink, name, "_low", estimate.low, word);
    give_suffixed(sink, name, "_high", estimate.high, word);
}

static void give_contrast(Sink sink, const Contrast *contrast)
{
    give_text(sink, "verdict", verdict_text(contrast->verdict));
    give_text(sink, "proposal_rule", contrast_rule_text(contrast));
    give_estimate(sink, "gain", contrast->gain.estimate, word_of_gain(contrast->gain.measure));
    give_number(sink, "gain_p", contrast->gain.p, word_p_value);
    give_estimate(sink, "speed_up", contrast->time.estimate, word_factor);
    give_number(sink, "time_p", contrast->time.p, word_p_value);
    give_number(sink, "wins", contrast->wins, word_percent);
    g_autofree char *evidence = contrast_evidence(contrast);
    give_text(sink, "evidence", contrast->verdict == VERDICT_IS_REFERENCE ? "" : evidence);
}

static void give_ranking(Sink sink, const Ranking *ranking, uint32_t column)
{
    give_number(sink, "mean_rank", ranking->mean_ranks[column], word_rank);
    give_number(sink, "friedman", ranking->friedman, word_rank);
    give_number(sink, "friedman_p", ranking->p, word_p_value);
    give_number(sink, "critical_difference", ranking->critical_difference, word_rank);
}

static void give_thinness(Sink sink, Entry entry, Thinness *thinness)
{
    if (!entry.column)
        *thinness = thinness_of(entry.group);
    give_number(sink, "instances", (double)thinness->instances, word_count);
    give_number(sink, "thin_instances", (double)thinness->thin, word_count);
    give_number(sink, "one_class_instances", (double)thinness->one_class, word_count);
    give_number(sink, "coverage", thinness->coverage, word_percent);
    give_number(sink, "empty_runs", (double)count_empty_solutions(entry.group, entry.column), word_count);
}

/* `thinness` is that of the group, and is kept from one of its entries to the next. */
static void give_figures(Sink sink, Entry entry, Thinness *thinness)
{
    const Group *group = entry.group;
    uint32_t column = entry.column;
    give_number(sink, "runs", group->rows->len, word_count);
    give_number(sink, "targets", group->targets, word_count);
    give_number(sink, "failed", (double)measure_failures(group, column), word_count);
    for (Measure measure = 0; measure_is_share(measure); measure++) {
        if (measure_counts_runs(measure) && measure != MEASURE_CORRECTNESS) {
            Cluster total = measure_total(group, column, measure);
            give_suffixed(sink, measure_name(measure), "_runs", total.denominator ? total.numerator : NAN,
                          word_count);
        }
        give_estimate(sink, measure_name(measure), measure_estimate(group, column, measure), word_percent);
    }
    give_number(sink, "one_state_accuracy", measure_baseline(group), word_percent);
    give_number(sink, "mean_states", measure_mean(group, column, MEASURE_STATES), word_amount);
    give_number(sink, "mean_evaluations", measure_mean(group, column, MEASURE_EVALUATIONS), word_amount);
    give_number(sink, "median_evaluations", measure_median(group, column, MEASURE_EVALUATIONS), word_amount);
    give_number(sink, "total_time", measure_total(group, column, MEASURE_TIME).numerator, word_seconds);
    give_number(sink, "median_time", measure_median(group, column, MEASURE_TIME), word_seconds);
    give_estimate(sink, "time_to_solution", measure_to_solution(group, column, MEASURE_TIME), word_seconds);
    give_estimate(sink, "evaluations_to_solution", measure_to_solution(group, column, MEASURE_EVALUATIONS),
                  word_amount);
    give_thinness(sink, entry, thinness);
    g_autofree char *budget = word_budget(matching_method(group->matching, column)->plan);
    give_text(sink, "budget", budget);
    give_text(sink, "max_states",
              axis_value_of_method(matching_method(group->matching, column), "max_states"));
    if (entry.contrast)
        give_contrast(sink, entry.contrast);
    if (entry.ranking)
        give_ranking(sink, entry.ranking, column);
}

typedef struct {
    GString *header, *row;
} CsvLines;

static void append_field(GString *line, const char *text)
{
    /* A spreadsheet would run such a field as a formula. */
    bool is_formula = *text && strchr("=+-@\t\r", *text) && text[1];
    g_autofree char *field = g_strconcat(is_formula ? "'" : "", text, NULL);
    if (!strpbrk(field, ",\"\r\n")) {
        g_string_append(line, field);
        return;
    }
    g_autoptr(GString) doubled = g_string_new(field);
    g_string_replace(doubled, "\"", "\"\"", 0);
    g_string_append_printf(line, "\"%s\"", doubled->str);
}

static void take_field(void *context, const char *name, double value, Wording word, const char *text)
{
    CsvLines *lines = context;
    g_string_append_printf(lines->header, "%s,", name);
    if (!word)
        append_field(lines->row, text);
    else if (!isnan(value))
        g_string_append_printf(lines->row, "%.10g", value);
    g_string_append_c(lines->row, ',');
}

void figures_write_csv(const Report *report, GString *out)
{
    Thinness thinness = {0};
    for (guint i = 0; i < report_entries(report); i++) {
        Entry entry = report_entry(report, i);
        g_autoptr(GString) header = g_string_new(NULL), row = g_string_new(NULL);
        Sink sink = {take_field, &(CsvLines){header, row}};
        for (size_t axis = 0; report->by[axis]; axis++)
            give_text(sink, report->by[axis], entry.group->values[axis]);
        give_text(sink, "method", matching_method(report->matching, entry.column)->label);
        give_figures(sink, entry, &thinness);
        header->str[header->len - 1] = row->str[row->len - 1] = '\n';
        g_string_append_printf(out, "%s%s", i ? "" : header->str, row->str);
    }
}

typedef struct {
    Page *page;
    const char *method;
} MacroOwner;

static void take_macro(void *context, const char *name, double value, Wording word, const char *text)
{
    const MacroOwner *owner = context;
    Macro macro = {g_strdup(owner->method), g_strdup(name), word ? word(value) : g_strdup(text)};
    g_array_append_val(owner->page->macros, macro);
}

void figures_add_macros(Page *page, const Report *report)
{
    /* TeX has room for some 500,000 names. */
    enum { MOST_ROWS = 2000 };
    Thinness thinness = {0};
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < MIN(report_entries(report), MOST_ROWS); i++) {
        Entry entry = report_entry(report, i);
        g_autofree char *values = g_strjoinv(" ", entry.group->values);
        g_autofree char *name =
            g_strjoin(" ", matching_method(report->matching, entry.column)->label, values, NULL);
        give_figures((Sink){take_macro, &(MacroOwner){page, page_unique_slug(name, taken)}}, entry,
                     &thinness);
    }
}
