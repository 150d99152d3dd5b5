#include "report/sections/correctness.h"

#include "report/axes.h"
#include "report/sections/sections.h"
#include "report/sections/table.h"

#include <math.h>

enum { FEWEST_LENGTHS = 3, MOST_LENGTHS = 40 };
static const double SATURATION_MARGIN = 0.05;

Thresholds correctness_thresholds(const double *shares, size_t count)
{
    Thresholds thresholds = {-1, -1};
    double best = 0;
    ptrdiff_t last = -1;
    for (size_t i = 0; i < count; i++) {
        best = fmax(best, shares[i]);
        last = isnan(shares[i]) ? last : (ptrdiff_t)i;
    }
    for (ptrdiff_t i = last; i >= 0; i--) {
        if (shares[i] > 0)
            thresholds.lower_bound = i;
        /* The last length shows no levelling out, unless nothing is left to gain. */
        if (shares[i] > 0 && shares[i] >= best - SATURATION_MARGIN - 1e-12 && (i < last || best == 1))
            thresholds.saturation = i;
    }
    return thresholds;
}

static void add_length(Section *section, const GPtrArray *lengths, ptrdiff_t position)
{
    const char *length = position < 0 ? "not reached" : lengths->pdata[position];
    section_add_number(section, position < 0 ? INFINITY : axis_number(length), g_strdup(length));
}

/* The `count` groups differ in length alone, which is their last axis. */
static void add_row(Section *section, Group *const *groups, guint count, uint32_t column,
                    const GPtrArray *lengths)
{
    guint others = section->keys - 1;
    table_add_values(section, groups[0], others);
    section_add_text(section, matching_method(groups[0]->matching, column)->label);
    double shares[MOST_LENGTHS];
    for (guint i = 0, next = 0; i < lengths->len; i++) {
        bool measured = next < count && g_str_equal(groups[next]->values[others], lengths->pdata[i]);
        Cluster total = measured ? measure_total(groups[next++], column, MEASURE_CORRECTNESS) : (Cluster){0};
        shares[i] = total.numerator / total.denominator;
        section_add_number(section, shares[i], word_percent(shares[i]));
    }
    Thresholds thresholds = correctness_thresholds(shares, lengths->len);
    add_length(section, lengths, thresholds.lower_bound);
    add_length(section, lengths, thresholds.saturation);
}

static Section *start_table(Page *page, const GPtrArray *axes, const GPtrArray *lengths)
{
    Section *section = page_add_section(page, "correctness", g_strdup("Correctness by sequence length"));
    section->is_matrix = lengths->len > 10;
    for (guint i = 0; i + 1 < axes->len; i++)
        section_add_key_column(section, axes->pdata[i]);
    section_add_key_column(section, "method");
    for (guint i = 0; i < lengths->len; i++)
        section_add_columns(section, lengths->pdata[i], NULL);
    section_add_columns(section, "lower bound", "saturation", NULL);
    section_add_note(section,
                     "Correctness is the share equivalent among solved runs. lower bound: the shortest "
                     "length that gave an equivalent machine. saturation: the shortest within 5 points "
                     "of the row's best.");
    return section;
}

bool add_correctness(Page *page, const Report *report)
{
    const Matching *matching = report->matching;
    if (!axis_varies(report->results, "length") || !measure_applies(matching, MEASURE_CORRECTNESS))
        return false;
    g_autoptr(GPtrArray) varying = axes_varying(report->results);
    g_autoptr(GPtrArray) axes = g_ptr_array_new();
    bool has_random_targets = axis_source(report->results, "states");
    for (guint i = 0; i < varying->len; i++)
        if (!g_str_equal(varying->pdata[i], "length") &&
            !g_str_equal(varying->pdata[i], has_random_targets ? "target" : "states"))
            g_ptr_array_add(axes, varying->pdata[i]);
    guint others = axes->len;
    g_ptr_array_add(axes, (char *)"length");
    g_ptr_array_add(axes, NULL);
    g_autoptr(GPtrArray) groups = groups_by(matching, (const char *const *)axes->pdata);
    g_ptr_array_remove(axes, NULL);
    g_autoptr(GPtrArray) lengths = groups_values(groups, others);

    Section *section = NULL;
    for (guint first = 0, end = 0; first < groups->len && lengths->len <= MOST_LENGTHS; first = end) {
        while (end < groups->len && groups_agree(groups->pdata[first], groups->pdata[end], others))
            end++;
        if (end - first < FEWEST_LENGTHS)
            continue;
        section = section ? section : start_table(page, axes, lengths);
        for (uint32_t column = 0; column < matching->methods->len; column++)
            add_row(section, (Group **)groups->pdata + first, end - first, column, lengths);
    }
    return section;
}
