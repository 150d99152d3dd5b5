#include "report/sections/sections.h"

#include "report/axes.h"
#include "report/sections/wording.h"

#include <math.h>

static void append_counted(GString *text, const char *before, uint64_t count, const char *noun)
{
    g_autofree char *counted = word_counted(count, noun);
    g_string_append_printf(text, "%s%s", before, counted);
}

static void add_paragraph(Page *page, GString *text)
{
    g_ptr_array_add(page->introduction, g_strdup(text->str));
    g_string_truncate(text, 0);
}

static void add_omissions(Page *page, const Matching *matching)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (matching->instances_left_out || matching->instances_in_part) {
        g_autofree char *left_out = word_count((double)matching->instances_left_out);
        g_string_append_printf(text, "Unfinished: %s", left_out);
        append_counted(text, " of ", matching->instances_left_out + matching->instances, "instance");
        g_string_append(text, " left out");
        if (matching->instances_in_part)
            g_string_append_printf(text, ", and %" G_GUINT64_FORMAT " with only some repeats",
                                   matching->instances_in_part);
        g_string_append(text, ". Only what every method has finished is compared");
        if (matching->runs_left_out)
            append_counted(text, ", which sets aside ", matching->runs_left_out, "stored run");
        g_string_append_c(text, '.');
        add_paragraph(page, text);
    }
    for (guint i = 0; matching->rows && i < matching->idle->len; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "Left out for want of runs: ",
                               ((const Contender *)matching->idle->pdata[i])->label);
    if (text->len)
        add_paragraph(page, g_string_append_c(text, '.'));
}

/* "2m-1", or "2m-1, but m for exact". */
static void append_rule(GString *text, const Matching *matching, const char *rule)
{
    enum { MOST_EXCEPTIONS = 8 };
    const char *usual = axis_value_of_method(matching_method(matching, 0), rule);
    g_string_append(text, usual);
    for (uint32_t column = 1, exceptions = 0; column < matching->methods->len; column++) {
        const Contender *method = matching_method(matching, column);
        const char *own = axis_value_of_method(method, rule);
        if (g_str_equal(own, usual) || ++exceptions > MOST_EXCEPTIONS + 1)
            continue;
        if (exceptions > MOST_EXCEPTIONS)
            g_string_append(text, " and more");
        else
            g_string_append_printf(text, ", %s%s for '%s'", exceptions == 1 ? "but " : "", own,
                                   method->label);
    }
}

static void add_rules(Page *page, const Matching *matching)
{
    const Plan *plan = matching->results->plan;
    guint targets = 0;
    for (guint i = 0; i < plan->cells->len; i++)
        targets += plan_cell(plan, i)->family->source.facts.states > 0;
    g_autoptr(GString) bound = g_string_new(NULL), text = g_string_new(NULL);
    append_rule(bound, matching, "max_states");
    bool is_relative = strchr(bound->str, 'm');
    g_string_printf(text, "Bound on states given to the methods: %s%s%s. Runs stop at: ", bound->str,
                    is_relative && targets ? " (the target has m)" : "",
                    is_relative && targets < plan->cells->len ? "; on a sample file, a bound in m is none"
                                                              : "");
    append_rule(text, matching, "stop");
    g_string_append_c(text, '.');
    if (matching->results->lacks_milestones)
        g_string_append(text,
                        " Some runs were stored without the moment of their first solution, so their whole "
                        "time counts.");
    add_paragraph(page, text);
}

void add_introduction(Page *page, const Report *report)
{
    const Matching *matching = report->matching;
    const Plan *plan = report->results->plan;
    g_autoptr(GString) text = g_string_new(settings_text(plan->settings, "description"));
    if (text->len)
        add_paragraph(page, text);
    append_counted(text, "", (uint64_t)matching->rows * matching->methods->len, "run");
    append_counted(text, ": ", matching->methods->len, "method");
    append_counted(text, " on ", matching->instances, "instance");
    append_counted(text, " of ", matching->targets, "target");
    append_counted(text, ", with ", plan->repeats, "repeat");
    g_string_append_printf(text, ". Seed %" G_GUINT64_FORMAT ", plan %s%s.", plan->seed, plan_tag(plan),
                           results_plan_is_latest(report->results) ? "" : " (not the latest)");
    for (guint i = 0; report->only && report->only[i]; i++)
        g_string_append_printf(text, "%s%s%s", i ? "" : " Only ", report->only[i],
                               report->only[i + 1] ? ", " : ".");
    add_paragraph(page, text);
    if (matching->rows)
        add_rules(page, matching);
    add_omissions(page, matching);
}

static void append_item(GString *text, const char *name, const char *value)
{
    g_string_append_printf(text, "%s%s=%s", text->len ? ", " : "", name, value);
}

/* All settings if there is no `reference`. */
static char *describe_settings(const Contender *method, const Contender *reference)
{
    if (reference && method->id == reference->id)
        return g_strdup("none: the two share their runs");
    GString *text = g_string_new(NULL);
    if (!reference || !g_str_equal(method->name, reference->name))
        append_item(text, "use", method->name);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < method->values->len; i++)
        g_ptr_array_add(names, (char *)values_at(method->values, i)->key);
    axis_sort_values(names);
    for (guint i = 0; i < names->len; i++) {
        const char *value = values_text(method->values, names->pdata[i]);
        if (!reference || g_strcmp0(value, values_text(reference->values, names->pdata[i])))
            append_item(text, names->pdata[i], value);
    }
    g_autofree char *budget = word_budget(method->plan),
                    *usual = reference ? word_budget(reference->plan) : NULL;
    if (reference && !g_str_equal(budget, usual))
        append_item(text, "budget", budget);
    if (reference && !text->len)
        g_string_append(text,
                        method->fingerprint == reference->fingerprint ? "none" : "none, but other code");
    return g_string_free(text, false);
}

void add_settings(Page *page, const Report *report, bool brief)
{
    const Matching *matching = report->matching;
    const Contender *reference =
        matching->reference == NONE ? NULL : matching_method(matching, matching->reference);
    if (brief && (!reference || matching->methods->len < 2))
        return;
    Section *section = page_add_section(page, "settings", g_strdup("Settings"));
    section_add_key_column(section, "method");
    section_add_columns(section, reference ? "what differs from the reference" : "settings", NULL);
    for (uint32_t column = 0; column < matching->methods->len; column++) {
        const Contender *method = matching_method(matching, column);
        if (method == reference)
            continue;
        section_add_text(section, method->label);
        section_add_number(section, NAN, describe_settings(method, reference));
    }
    if (reference && !brief) {
        g_autofree char *settings = describe_settings(reference, NULL);
        section_add_note(section, "'%s' has %s.", reference->label, settings);
    }
    if (!section->cells->len)
        g_ptr_array_set_size(section->columns, (int)(section->keys = 0));
}

void add_conditions(Page *page, const Report *report)
{
    const Matching *matching = report->matching;
    const GArray *all = report->results->conditions;
    g_autofree double *runs = g_new0(double, all->len);
    for (uint32_t row = 0; row < matching->rows; row++)
        for (uint32_t column = 0; column < matching->methods->len; column++)
            runs[matching_run(matching, row, column)->conditions]++;
    Section *section = page_add_section(page, "hardware", g_strdup("Hardware and build"));
    section_add_key_column(section, "host");
    section_add_columns(section, "runs", "jobs", "cores", "processor", "build", NULL);
    for (guint i = 0; i < all->len; i++) {
        const Conditions *conditions = &g_array_index(all, Conditions, i);
        if (!runs[i])
            continue;
        section_add_text(section, conditions->host);
        const double numbers[] = {runs[i], conditions->jobs, conditions->cores};
        for (size_t n = 0; n < G_N_ELEMENTS(numbers); n++)
            section_add_number(section, numbers[n], word_count(numbers[n]));
        section_add_text(section, conditions->processor);
        section_add_text(section, conditions->build);
    }
    section_add_note(section,
                     "Times are the seconds charged: processor time for built-in methods, wall time for "
                     "outside programs.");
}

void add_plans(Page *page, const Results *results)
{
    Section *section = page_add_section(page, "plans", g_strdup("Plans, the most recently used first"));
    section_add_key_column(section, "plan");
    section_add_columns(section, "experiment", "used", "runs", "budget", "methods", NULL);
    for (guint i = 0; i < results->plans->len; i++) {
        const Plan *plan = results->plans->pdata[i];
        section_add_text(section, plan_tag(plan));
        section_add_text(section, plan->name);
        g_autoptr(GDateTime) used = g_date_time_new_from_unix_local(plan->used / G_USEC_PER_SEC);
        g_autofree char *date = g_date_time_format(used, "%F %T");
        section_add_text(section, date);
        section_add_number(section, (double)plan->runs, word_count((double)plan->runs));
        section_add_number(section, NAN, word_budget(plan));
        g_autoptr(GString) labels = g_string_new(NULL);
        for (guint c = 0; c < plan->contenders->len; c++)
            g_string_append_printf(labels, "%s%s", c ? ", " : "", plan_contender(plan, c)->label);
        section_add_text(section, labels->str);
    }
}
