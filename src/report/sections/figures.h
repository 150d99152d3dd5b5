#pragma once

#include "report/pages/page.h"
#include "report/report.h"

/* Every figure of a report's rows under a name of its own. */

/* A row for each group and method: unrounded, shares from 0 to 1, times in seconds, empty where unknown. */
void figures_write_csv(const Report *report, GString *out);

/* The same as the page's macros, worded as in its tables. */
void figures_add_macros(Page *page, const Report *report);
