#pragma once

#include "report/pages/page.h"
#include "report/report.h"
#include "report/sections/wording.h"

/* What the tables with a row for each group and method share. */

/* With the report's axes and the method as its keys. Takes over the title. */
Section *table_start(Page *page, const Report *report, const char *name, char *title);
void table_start_row(Section *section, const Group *group, uint32_t column);

/* The first `count` values of a group, as cells. */
void table_add_values(Section *section, const Group *group, guint count);
void table_add_figure(Section *section, double value, Wording word);
void table_add_estimate(Section *section, Estimate estimate, Wording word);

/* How good a value of the method in `column` is. Saving effort is no merit where another method succeeds
 * more. */
double table_merit(const Group *group, uint32_t column, Measure measure, double value);
/* Compares the last cell, a value of `measure`, with those of the group's other methods. */
void table_compete(Section *section, Entry entry, Measure measure);

/* Headed by its name, and by the stage at which it was taken. */
void table_add_measure_column(Section *section, const Report *report, Measure measure);

/* "Accuracy (first solution) by states". The caller frees it. */
char *table_title(const Matching *matching, Measure measure, const char *axes);
