#include "report/sections/sections.h"

#include "base/error.h"
#include "report/axes.h"
#include "report/sections/table.h"
#include "report/statistics/thinness.h"

#include <math.h>

enum { MOST_COLUMNS = 40, MOST_ROWS = 50000 };

static Section *start_table(Page *page, const Matching *matching, Measure measure, const char *rows,
                            const char *columns)
{
    g_autofree char *name =
        g_strconcat(measure_name(measure), "-by-", rows, columns ? "-and-" : NULL, columns, NULL);
    g_autofree char *axes = g_strconcat(rows, columns ? " and " : NULL, columns, NULL);
    Section *section = page_add_section(page, name, table_title(matching, measure, axes));
    section->is_matrix = true;
    return section;
}

static void add_mean(Section *section, const Group *group, uint32_t column, Measure measure, guint contest)
{
    double mean = measure_mean(group, column, measure);
    table_add_figure(section, mean, word_of_measure(measure));
    section_enter(section, contest, table_merit(group, column, measure, mean));
}

void add_list(Page *page, const GPtrArray *groups, const char *const *axes, guint count, Measure measure)
{
    const Matching *matching = ((const Group *)groups->pdata[0])->matching;
    const char *last = axes[count - 1];
    Section *section = start_table(page, matching, measure, last, NULL);
    bool of_targets = g_str_equal(last, "target") || g_str_equal(last, "instance"), has_remarks = false;
    for (guint i = 0; i < groups->len; i++)
        has_remarks |= *thinness_text(thinness_of(groups->pdata[i])) != 0;
    for (guint i = 0; i < count; i++)
        section_add_key_column(section, axes[i]);
    section_add_columns(section, of_targets ? "states" : NULL, "inputs", NULL);
    for (uint32_t column = 0; column < matching->methods->len; column++)
        section_add_columns(section, matching_method(matching, column)->label, NULL);
    section_add_columns(section, measure == MEASURE_ACCURACY ? "one state" : NULL, NULL);
    section_add_columns(section, has_remarks ? "sample" : NULL, NULL);
    section->is_matrix = matching->methods->len > 6;
    for (guint i = 0; i < groups->len; i++) {
        const Group *group = groups->pdata[i];
        table_add_values(section, group, count);
        if (of_targets) {
            const Cell *cell = plan_cell(matching->results->plan, group_bout(group, 0)->cell);
            const TargetFacts *facts = &cell->family->source.facts;
            table_add_figure(section, facts->states ? (double)facts->states : NAN, word_count);
            table_add_figure(section, facts->inputs, word_count);
        }
        for (uint32_t column = 0; column < matching->methods->len; column++)
            add_mean(section, group, column, measure, i);
        if (measure == MEASURE_ACCURACY)
            table_add_figure(section, measure_baseline(group), word_percent);
        if (has_remarks)
            section_add_text(section, thinness_text(thinness_of(group)));
    }
}

/* The groups from `first` to before the result form a row, since they agree on its `keys` axes. */
static guint row_end(const GPtrArray *groups, guint first, guint keys)
{
    guint end = first;
    while (end < groups->len && groups_agree(groups->pdata[first], groups->pdata[end], keys))
        end++;
    return end;
}

static guint longest_row(const GPtrArray *groups, guint keys)
{
    guint longest = 0;
    for (guint first = 0, end; first < groups->len; first = end) {
        end = row_end(groups, first, keys);
        longest = MAX(longest, end - first);
    }
    return longest;
}

/* Without `values`, the groups fill the row from the left, and each cell names its value. */
static void add_grid_row(Section *section, const GPtrArray *groups, guint first, uint32_t column,
                         Measure measure, const GPtrArray *values)
{
    const Group *leading = groups->pdata[first];
    guint keys = section->keys - 1, end = row_end(groups, first, keys), next = first;
    section_add_text(section, matching_method(leading->matching, column)->label);
    table_add_values(section, leading, keys);
    for (guint i = 0; i < section->columns->len - section->keys; i++) {
        const Group *group = next < end ? groups->pdata[next] : NULL;
        if (!group || (values && !g_str_equal(group->values[keys], values->pdata[i]))) {
            section_add_text(section, "");
            continue;
        }
        add_mean(section, group, column, measure, next++);
        PageCell *cell = &g_array_index(section->cells, PageCell, section->cells->len - 1);
        g_autofree char *figure = cell->text;
        cell->text = g_strconcat(figure, values ? NULL : " (", group->values[keys], ")", NULL);
    }
}

static bool add_grid(Page *page, const GPtrArray *groups, const char *const *axes, guint keys,
                     Measure measure, GError **error)
{
    const Matching *matching = ((const Group *)groups->pdata[0])->matching;
    g_autoptr(GPtrArray) values = groups_values(groups, keys);
    /* In Abbadingo's grid, each size of target has sizes of sample of its own. */
    guint longest = longest_row(groups, keys);
    bool by_rank = values->len >= 2 * longest && longest > 1;
    guint columns = by_rank ? longest : values->len;
    if (columns > MOST_COLUMNS)
        return fail(error, "'%s' has %u values, and there is room for %d columns", axes[keys], columns,
                    MOST_COLUMNS);
    Section *section = start_table(page, matching, measure, axes[keys - 1], axes[keys]);
    section_add_key_column(section, "method");
    for (guint i = 0; i < keys; i++)
        section_add_key_column(section, axes[i]);
    for (guint i = 0; i < columns; i++) {
        g_autofree char *rank = g_strdup_printf("%u.", i + 1);
        section_add_columns(section, by_rank ? rank : values->pdata[i], NULL);
    }
    for (uint32_t column = 0; column < matching->methods->len; column++)
        for (guint first = 0; first < groups->len; first = row_end(groups, first, keys))
            add_grid_row(section, groups, first, column, measure, by_rank ? NULL : values);
    section_add_note(section, "Columns: %s%s.", axes[keys],
                     by_rank ? " in rising order, given in brackets" : "");
    return true;
}

bool add_named_table(Page *page, const Report *report, const char *name, GError **error)
{
    const Matching *matching = report->matching;
    g_auto(TableName) table = {0};
    if (!table_name_parse(name, &table, error))
        return false;
    if (page_find_section(page, name))
        return true;
    for (char **axis = table.axes; *axis; axis++)
        if (!plan_check_axis(report->results->plan, *axis, false, error))
            return false;
    if (!measure_applies(matching, table.measure))
        return fail(error, "'%s' applies to none of these runs", measure_name(table.measure));
    if (!table.axes[1] && !*report->by && !axis_is_of_bouts(table.axes[0]) &&
        add_breakdown(page, matching, table.axes[0], table.measure, false))
        return true;
    guint outer = g_strv_length(report->by);
    g_autofree const char **axes = g_new0(const char *, outer + 3);
    memcpy(axes, report->by, outer * sizeof *axes);
    memcpy(axes + outer, table.axes, 2 * sizeof *axes);
    g_autoptr(GPtrArray) groups = groups_by(matching, axes);
    if ((uint64_t)groups->len * matching->methods->len > MOST_ROWS)
        return fail(error, "it would have over %d figures; use --format csv or --only", MOST_ROWS);
    if (table.axes[1])
        return add_grid(page, groups, axes, outer + 1, table.measure, error);
    add_list(page, groups, axes, outer + 1, table.measure);
    return true;
}
