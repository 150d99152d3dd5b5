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

static Page *compose(const Report *report, bool brief)
{
    Page *page = page_new(report->results->plan->name);
    add_introduction(page, report);
    if (!report->matching->rows)
        return page;
    add_verdicts(page, report);
    add_tests(page, report);
    if (!brief) {
        add_grades(page, report);
        add_costs(page, report);
    }
    add_breakdowns(page, report, brief);
    add_settings(page, report, brief);
    if (!brief)
        add_conditions(page, report);
    return page;
}

static void add_pictures(Page *page, const Report *report)
{
    g_autoptr(GError) error = NULL;
    if (!plots_embed(report, page->pictures, &error))
        g_ptr_array_add(page->introduction, g_strconcat("Plots are missing: ", error->message, ".", NULL));
}

GString *report_render(const Report *report, ReportFormat format, const char *table, GError **error)
{
    enum { MOST_ROWS = 50000 };
    if (format != REPORT_CSV && report_entries(report) > MOST_ROWS) {
        fail(error, "the tables would have %u rows, and the limit is %d; use --format csv or --only",
             report_entries(report), MOST_ROWS);
        return NULL;
    }
    if (format == REPORT_CSV && table) {
        fail(error, "--table does not go with CSV, which is one table of all figures; --by splits it");
        return NULL;
    }
    g_autoptr(Page) page = format == REPORT_CSV ? NULL : compose(report, false);
    if (table && !page_keep_section(page, table, error))
        return NULL;
    GString *out = g_string_new(NULL);
    if (format == REPORT_CSV) {
        figures_write_csv(report, out);
    } else if (format == REPORT_LATEX) {
        figures_add_macros(page, report);
        page_write_latex(page, out);
    } else if (format == REPORT_HTML) {
        if (!table)
            add_pictures(page, report);
        page_write_html(page, out);
    } else {
        (format == REPORT_TEXT ? page_write_text : page_write_markdown)(page, out);
    }
    return out;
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
