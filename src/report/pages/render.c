#include "report/pages/render.h"

#include "base/error.h"
#include "base/suggest.h"
#include "report/plot/plots.h"
#include "report/sections/figures.h"
#include "report/sections/sections.h"

bool report_format_find(const char *name, const char *path, ReportFormat *format, GError **error)
{
    static const char *const names[] = {"text", "csv", "markdown", "latex", "html", NULL};
    static const char *const extensions[] = {".txt", ".csv", ".md", ".tex", ".html"};
    g_autofree char *lowered = g_ascii_strdown(path ? path : "", -1);
    for (*format = 0; names[*format]; ++*format)
        if (name ? g_str_equal(name, names[*format]) : g_str_has_suffix(lowered, extensions[*format]))
            return true;
    *format = REPORT_TEXT;
    const char *dot = strrchr(lowered, '.');
    if (!name && dot && !strchr(dot, '/'))
        return fail_at(
            error, path, 0,
            "unknown extension (expected .txt, .csv, .md, .tex or .html); --format names the format");
    g_autofree char *hint = name ? suggest_name(name, names) : NULL;
    return !name || fail(error, "unknown format '%s'%s", name, hint);
}

enum { MOST_ROWS = 50000, MOST_UNASKED_PAIRS = 100 };

static uint64_t count_pairs(const Report *report)
{
    return (uint64_t)report_entries(report) * (report->matching->methods->len - 1) / 2;
}

/* A table that does not suit the runs must not cost the reader the others. */
static void add_experiments_tables(Page *page, const Report *report)
{
    g_auto(GStrv) names = g_strsplit(settings_text(report->results->plan->settings, "tables"), ",", -1);
    for (char **name = names; *name; name++) {
        g_autoptr(GError) error = NULL;
        if (!add_named_table(page, report, g_strstrip(*name), &error))
            g_ptr_array_add(page->introduction, g_strdup_printf("No table '%s': %s.", *name, error->message));
    }
}

static Page *compose(const Report *report, bool brief)
{
    Page *page = page_new(report->results->plan->name);
    add_introduction(page, report);
    if (!report->matching->rows)
        return page;
    add_verdicts(page, report);
    add_tests(page, report);
    guint before = page->sections->len;
    add_experiments_tables(page, report);
    bool has_own_tables = page->sections->len > before;
    if (!brief) {
        add_grades(page, report);
        add_costs(page, report);
        add_ranks(page, report);
    }
    if (!brief && report->matching->methods->len > 2 && count_pairs(report) <= MOST_UNASKED_PAIRS)
        add_pairs(page, report);
    if (!brief || !has_own_tables)
        add_breakdowns(page, report, brief);
    add_thin_samples(page, report, brief);
    add_settings(page, report, brief);
    if (!brief)
        add_conditions(page, report);
    return page;
}

static bool keep_table(Page *page, const Report *report, const Rendering *rendering, GError **error)
{
    const char *name = rendering->table;
    if (report->matching->rows && !page_find_section(page, name)) {
        if (g_str_equal(name, "pairs"))
            add_pairs(page, report);
        else if (strstr(name, "-by-") && !add_named_table(page, report, name, error))
            return false;
    }
    return page_keep_section(page, name, error) &&
           (!rendering->columns || section_keep_columns(page->sections->pdata[0], rendering->columns, error));
}

static bool check_rendering(const Report *report, const Rendering *rendering, GError **error)
{
    uint64_t rows = g_strcmp0(rendering->table, "pairs") ? report_entries(report) : count_pairs(report);
    if (rendering->columns && !rendering->table)
        return fail(error,
                    "--columns chooses among the columns of one table; name it, as in --table results");
    if (rendering->format == REPORT_CSV)
        return !rendering->table ||
               fail(error, "--table does not go with CSV, which is one table of all figures; --by splits it");
    return rows <= MOST_ROWS || fail(error,
                                     "the tables would have %" G_GUINT64_FORMAT
                                     " rows, and the limit is %d; use --format csv or --only",
                                     rows, MOST_ROWS);
}

static void add_pictures(Page *page, const Report *report)
{
    g_autoptr(GError) error = NULL;
    if (!plots_embed(report, page->pictures, &error))
        g_ptr_array_add(page->introduction, g_strconcat("Plots are missing: ", error->message, ".", NULL));
}

GString *report_render(const Report *report, const Rendering *rendering, GError **error)
{
    ReportFormat format = rendering->format;
    if (!check_rendering(report, rendering, error))
        return NULL;
    g_autoptr(GString) out = g_string_new(NULL);
    if (format == REPORT_CSV) {
        figures_write_csv(report, out);
        return g_steal_pointer(&out);
    }
    g_autoptr(Page) page = compose(report, false);
    if (rendering->table && !keep_table(page, report, rendering, error))
        return NULL;
    for (guint i = 0; i < page->sections->len; i++) {
        Section *section = page->sections->pdata[i];
        section_mark_best(section);
        if (rendering->omits_notes && section->columns->len)
            g_ptr_array_set_size(section->notes, 0);
    }
    if (format == REPORT_LATEX) {
        figures_add_macros(page, report);
        page_write_latex(page, out);
    } else if (format == REPORT_HTML) {
        if (!rendering->table)
            add_pictures(page, report);
        page_write_html(page, out);
    } else {
        (format == REPORT_TEXT ? page_write_text : page_write_markdown)(page, out);
    }
    return g_steal_pointer(&out);
}

static GString *as_text(const Page *page)
{
    GString *out = g_string_new(NULL);
    page_write_text(page, out);
    return out;
}

GString *report_render_brief(const Report *report)
{
    g_autoptr(Page) page = compose(report, true);
    return as_text(page);
}

GString *report_render_plans(const Results *results)
{
    g_autoptr(Page) page = page_new(store_path(results->store));
    add_plans(page, results);
    return as_text(page);
}
