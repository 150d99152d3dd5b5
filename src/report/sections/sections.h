#pragma once

#include "report/pages/page.h"
#include "report/report.h"

/* Each adds a part of a report to a page, if there is anything to say. */

/* comparison.c: a row for each method. */
void add_verdicts(Page *page, const Report *report);
void add_tests(Page *page, const Report *report);
void add_grades(Page *page, const Report *report);
void add_costs(Page *page, const Report *report);

/* breakdown.c: a column for each value of an axis. `brief` keeps to the most telling table. */
void add_breakdowns(Page *page, const Report *report, bool brief);
/* correctness.c, for the breakdowns. Returns whether there are lengths enough. */
bool add_correctness(Page *page, const Report *report);

/* background.c */
void add_introduction(Page *page, const Report *report);
void add_settings(Page *page, const Report *report, bool brief);
void add_conditions(Page *page, const Report *report);
void add_plans(Page *page, const Results *results);
