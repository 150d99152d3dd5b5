#include "report/sections/sections.h"

#include "report/axes.h"
#include "report/sections/table.h"

#include <math.h>

enum { MOST_COLUMNS = 40, MOST_BRIEF_COLUMNS = 16 };

static void add_baseline_row(Section *section, const GPtrArray *groups)
{
    section_add_text(section, "(a one-state machine)");
    for (guint i = 0; i < groups->len; i++) {
        double baseline = measure_baseline(groups->pdata[i]);
        section_add_number(section, baseline, word_percent(baseline));
    }
}

bool add_breakdown(Page *page, const Matching *matching, const char *axis, Measure measure, bool brief)
{
    const char *source = axis_source(matching->results, axis);
    g_autoptr(GPtrArray) all = groups_by(matching, (const char *[]){axis, source ? "source" : NULL, NULL});
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
        if (!g_strcmp0(((const Group *)all->pdata[i])->values[1], source))
            g_ptr_array_add(groups, all->pdata[i]);
    if (groups->len < 2 || groups->len > (brief ? MOST_BRIEF_COLUMNS : MOST_COLUMNS))
        return false;

    g_autofree char *name = g_strdup_printf("%s-by-%s", measure_name(measure), axis);
    if (page_find_section(page, name))
        return true;
    if (g_str_equal(axis, "target")) {
        add_list(page, groups, &axis, 1, measure);
        return true;
    }
    bool random_only = groups->len < all->len && !g_strcmp0(source, "random");
    g_autofree char *across = g_strconcat(axis, random_only ? " of random targets" : "", NULL);
    Section *section = page_add_section(page, name, table_title(matching, measure, across));
    Wording word = word_of_measure(measure);
    section->is_matrix = true;
    section_add_key_column(section, "method");
    for (guint i = 0; i < groups->len; i++)
        section_add_columns(section, ((const Group *)groups->pdata[i])->values[0], NULL);
    for (uint32_t column = 0; column < matching->methods->len; column++) {
        section_add_text(section, matching_method(matching, column)->label);
        for (guint i = 0; i < groups->len; i++) {
            Estimate estimate = measure_estimate(groups->pdata[i], column, measure);
            section_add_number(section, estimate.value,
                               brief ? word(estimate.value) : word_estimate(estimate, word));
            section_enter(section, i, table_merit(groups->pdata[i], column, measure, estimate.value));
        }
    }
    if (measure == MEASURE_ACCURACY)
        add_baseline_row(section, groups);
    return true;
}

static void add_measure(GArray *measures, const Matching *matching, Measure measure)
{
    for (guint i = 0; i < measures->len; i++)
        if (g_array_index(measures, Measure, i) == measure)
            return;
    if (measure_applies(matching, measure))
        g_array_append_val(measures, measure);
}

/* The grades that an experiment plots are those that it is about, and likewise its first axis. */
static GArray *measures_of_interest(const Report *report)
{
    GArray *measures = g_array_new(false, false, sizeof(Measure));
    bool is_usual = report->measure == measure_of_success(report->results);
    const GPtrArray *plots = is_usual ? report->results->plan->plots : NULL;
    if (is_usual && !plots)
        add_measure(measures, report->matching, MEASURE_BCR);
    for (guint i = 0; plots && i < plots->len; i++) {
        const char *name = values_text(plots->pdata[i], "measure");
        for (Measure measure = 0; measure_is_share(measure); measure++)
            if (g_str_equal(name && !g_str_equal(name, "auto") ? name : measure_name(report->measure),
                            measure_name(measure)))
                add_measure(measures, report->matching, measure);
    }
    add_measure(measures, report->matching, report->measure);
    return measures;
}

void add_breakdowns(Page *page, const Report *report, bool brief)
{
    g_autoptr(GArray) measures = measures_of_interest(report);
    if ((!brief || (measures->len && g_array_index(measures, Measure, 0) == MEASURE_CORRECTNESS)) &&
        add_correctness(page, report) && brief)
        return;
    g_autoptr(GPtrArray) axes = axes_varying(report->results);
    const GPtrArray *plots = report->results->plan->plots;
    const char *plotted = plots && plots->len ? values_text(plots->pdata[0], "x") : NULL;
    guint position;
    if (plotted && g_ptr_array_find_with_equal_func(axes, plotted, g_str_equal, &position))
        g_ptr_array_insert(axes, 0, g_ptr_array_remove_index(axes, position));
    for (guint measure = 0; !*report->by && measure < measures->len; measure++)
        for (guint axis = 0; axis < axes->len; axis++)
            if (add_breakdown(page, report->matching, axes->pdata[axis],
                              g_array_index(measures, Measure, measure), brief) &&
                brief)
                return;
}
