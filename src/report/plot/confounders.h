#pragma once

#include "report/statistics/group.h"

/* A curve that pooled or joined unlike problems would show dips that no method has. The targets of one shape
 * are alike, and so are the files of an experiment, provided that every point has all of them. */

/* Appends to `axes` those that must tell the curves along `x` apart, besides the ones that it holds already.
 * `pooled` names the axes that the user wants to average over. */
void confounders_find(const Matching *matching, const char *x, const char *const *pooled, GPtrArray *axes);

/* A cell's value on such an axis: sizes are those of random targets, and names those of files. */
const char *confounder_value(const Cell *cell, const char *axis);
