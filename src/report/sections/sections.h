#pragma once

#include "report/pages/page.h"
#include "report/report.h"

/* Each adds a part of a report to a page, if there is anything to say. */

/* comparison.c: a row for each method. */
void add_verdicts(Page *page, const Report *report);
void add_grades(Page *page, const Report *report);
void add_costs(Page *page, const Report *report);

/* rivalry.c: tests between methods. */
void add_tests(Page *page, const Report *report);
void add_pairs(Page *page, const Report *report);
void add_ranks(Page *page, const Report *report);

/* thin_samples.c */
void add_thin_samples(Page *page, const Report *report, bool brief);

/* grid.c: the table that a TableName describes, unless the page has it. */
bool add_named_table(Page *page, const Report *report, const char *name, GError **error);
/* A row for each group, headed by its values on the first `count` axes, and a column for each method. */
void add_list(Page *page, const GPtrArray *groups, const char *const *axes, guint count, Measure measure);

/* breakdown.c: a column for each value of an axis. `brief` keeps to the most telling table. */
void add_breakdowns(Page *page, const Report *report, bool brief);
/* Returns whether the axis has enough values for a table, and few enough. */
bool add_breakdown(Page *page, const Matching *matching, const char *axis, Measure measure, bool brief);
/* correctness.c, for the breakdowns. Returns whether there are lengths enough. */
bool add_correctness(Page *page, const Report *report);

/* background.c */
void add_introduction(Page *page, const Report *report);
void add_settings(Page *page, const Report *report, bool brief);
void add_conditions(Page *page, const Report *report);
void add_plans(Page *page, const Results *results);
