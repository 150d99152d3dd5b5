#pragma once

#include "store/results.h"

/* The axes of an experiment: those of its targets and samples, "target", "instance" and "repeat"; and for
 * its methods "method", "use" and each setting. Where an axis does not apply, its value is NO_VALUE. */
#define NO_VALUE "-"

bool axis_is_of_problems(const Results *results, const char *axis);
bool axis_is_of_methods(const Results *results, const char *axis);
/* Fails with the nearest name unless it is an axis of the problems or, if allowed, of the methods. */
bool axis_check(const Results *results, const char *axis, bool allow_methods, GError **error);

/* Whether the bouts of one cell may differ on it. */
bool axis_is_finer_than_cells(const char *axis);

/* The caller frees the value. */
char *axis_value_of_bout(const Results *results, const Bout *bout, const char *axis);
const char *axis_value_of_method(const StoredMethod *method, const char *axis);

/* NAN unless the whole value is a number. */
double axis_number(const char *value);
/* Numbers by size, then names as a file manager sorts them. */
int axis_compare_values(const char *a, const char *b);
void axis_sort_values(GPtrArray *values);

/* The keys of a table of settings or axes in alphabetical order. They stay the table's. */
GPtrArray *axis_sorted_keys(GHashTable *table);

/* The source of the targets that an axis is meant to order, "random" or "file", or NULL for all. Files of
 * assorted sizes would blur the trend over the sizes of random targets, whose names in turn say nothing. */
const char *axis_source(const Results *results, const char *axis);

/* Whether the plan's cells of that source differ on it. */
bool axis_varies(const Results *results, const char *axis);
/* All axes that vary, the most telling first. The names belong to the results. */
GPtrArray *axes_varying(const Results *results);
