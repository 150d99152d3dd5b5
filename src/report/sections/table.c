#include "report/sections/table.h"

#include "report/axes.h"

#include <math.h>

Section *table_start(Page *page, const Report *report, const char *name, char *title)
{
    Section *section = page_add_section(page, name, title);
    for (char **axis = report->by; *axis; axis++)
        section_add_key_column(section, *axis);
    section_add_key_column(section, "method");
    return section;
}

void table_add_values(Section *section, const Group *group, guint count)
{
    for (guint i = 0; i < count; i++)
        section_add_number(section, axis_number(group->values[i]), g_strdup(group->values[i]));
}

void table_start_row(Section *section, const Group *group, uint32_t column)
{
    table_add_values(section, group, g_strv_length(group->values));
    section_add_text(section, matching_method(group->matching, column)->label);
}

void table_add_figure(Section *section, double value, Wording word)
{
    section_add_number(section, value, word(value));
}

void table_add_estimate(Section *section, Estimate estimate, Wording word)
{
    section_add_number(section, estimate.value, word_estimate(estimate, word));
}

static bool succeeds_most(const Group *group, uint32_t column)
{
    Measure success = measure_of_success(group->matching->results);
    double own = measure_total(group, column, success).numerator;
    for (uint32_t other = 0; own && own < group->rows->len && other < group->matching->methods->len; other++)
        if (measure_total(group, other, success).numerator > own)
            return false;
    return own > 0;
}

double table_merit(const Group *group, uint32_t column, Measure measure, double value)
{
    if (measure_is_effort(measure) && !succeeds_most(group, column))
        return NAN;
    return measure_is_share(measure) ? value : -value;
}

void table_compete(Section *section, Entry entry, Measure measure)
{
    guint last = section->cells->len - 1, columns = section->columns->len;
    guint group = last / columns / entry.group->matching->methods->len;
    double value = g_array_index(section->cells, PageCell, last).value;
    section_enter(section, group * columns + last % columns,
                  table_merit(entry.group, entry.column, measure, value));
}

void table_add_measure_column(Section *section, const Report *report, Measure measure)
{
    const char *stage = measure_stage(report->matching, measure);
    g_autofree char *heading = g_strconcat(measure_name(measure), stage ? "\n(" : NULL, stage, ")", NULL);
    section_add_columns(section, heading, NULL);
}

char *table_title(const Matching *matching, Measure measure, const char *axes)
{
    g_autofree char *name = measure_full_title(matching, measure);
    char *title = g_strdup_printf("%s%s by %s", measure_is_share(measure) ? "" : "mean ", name, axes);
    title[0] = g_ascii_toupper(title[0]);
    return title;
}
