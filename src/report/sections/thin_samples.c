#include "report/sections/sections.h"

#include "report/sections/table.h"
#include "report/statistics/thinness.h"

#include <math.h>

/* The name of the targets' family, then the way of sampling without the sample's number. */
static char *read_origin(const Cell *cell, G_GNUC_UNUSED const Bout *bout,
                         G_GNUC_UNUSED const char *const *axes, size_t position)
{
    if (!position)
        return g_strdup(cell->family->name);
    g_auto(GStrv) parts = g_strsplit(cell->sampling->name, " sample=", 2);
    return g_strdup(*parts ? g_strstrip(*parts) : "");
}

static Section *start_table(Page *page)
{
    Section *section =
        page_add_section(page, "samples", g_strdup("Samples that say little about their target"));
    section_add_key_column(section, "target");
    section_add_key_column(section, "sampled with");
    section_add_columns(section, "samples", "thin", "one class", "transitions taken", NULL);
    section_add_note(section,
                     "thin: misses a transition of the target, or is solved by an answer that gets under "
                     "half of the test right. one class: has only one label or output.");
    return section;
}

void add_thin_samples(Page *page, const Report *report, bool brief)
{
    enum { MOST_BRIEF_ROWS = 6, MOST_ROWS = 500 };
    g_autoptr(GPtrArray) groups =
        groups_by_reader(report->matching, (const char *[]){"source", "design", NULL}, read_origin);
    Section *section = NULL;
    guint left_out = 0;
    for (guint i = 0; i < groups->len; i++) {
        Thinness thinness = thinness_of(groups->pdata[i]);
        if (!thinness.thin && !thinness.one_class)
            continue;
        section = section ? section : start_table(page);
        if (section_rows(section) == (brief ? MOST_BRIEF_ROWS : MOST_ROWS)) {
            left_out++;
            continue;
        }
        table_add_values(section, groups->pdata[i], 2);
        table_add_figure(section, (double)thinness.instances, word_count);
        table_add_figure(section, (double)thinness.thin, word_count);
        table_add_figure(section, (double)thinness.one_class, word_count);
        table_add_figure(section, thinness.coverage, word_percent);
    }
    if (left_out)
        section_add_note(section, "And %u more; 'bench report --by target' shows all.", left_out);
}
