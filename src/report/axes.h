#pragma once

#include "plan/axes.h"
#include "store/results.h"

/* How reports order the axes of a plan, and their values. */

/* NO_VALUE where the axis does not apply. */
const char *axis_value_of_method(const Contender *method, const char *axis);

/* NAN unless the whole value is a number. */
double axis_number(const char *value);
/* The 3 of "3m", a size relative to the target's; NAN for any other value. */
double axis_multiple(const char *value);
/* Numbers by size, then multiples by size, then names as a file manager sorts them. */
int axis_compare_values(const char *a, const char *b);
void axis_sort_values(GPtrArray *values);

/* The keys of a table, in that order. They stay the table's. */
GPtrArray *axis_sorted_keys(GHashTable *table);

/* The source of the targets that an axis is meant to order, "random" or "file", or NULL for all. Files of
 * assorted sizes would blur the trend over the sizes of random targets, whose names in turn say nothing. */
const char *axis_source(const Results *results, const char *axis);

/* Whether the plan's cells of that source differ on it. */
bool axis_varies(const Results *results, const char *axis);
/* All axes that vary, the most telling first.  */
GPtrArray *axes_varying(const Results *results);
