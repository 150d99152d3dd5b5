#pragma once

#include "report/report.h"

typedef enum { REPORT_TEXT, REPORT_CSV, REPORT_MARKDOWN, REPORT_LATEX, REPORT_HTML } ReportFormat;

/* The format called `name`, else the one that the extension of `path` stands for, else text. Both may be
 * NULL. */
bool report_format_find(const char *name, const char *path, ReportFormat *format, GError **error);

typedef struct {
    ReportFormat format;
    const char *table;   /* NULL for the whole report */
    const char *columns; /* of that table, between commas; NULL for all */
    bool omits_notes;
} Rendering;

/* An HTML page whose plots cannot be drawn says why in their place. Fails when a format for reading would
 * have more rows than anyone reads. */
GString *report_render(const Report *report, const Rendering *rendering, GError **error);

/* Its main tables as text. */
GString *report_render_brief(const Report *report);

/* The list of the database's plans as text. */
GString *report_render_plans(const Results *results);
