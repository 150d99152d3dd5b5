#pragma once

#include "plan/plan.h"

/* An axis is anything that tells the runs of a plan apart. */

/* How a value that does not apply is shown and asked for. */
#define NO_VALUE "-"

typedef enum {
    AXIS_UNUSED,
    AXIS_OF_CELLS,   /* kind, states, inputs, outputs, source, generator and the keys of `samples` */
    AXIS_OF_BOUTS,   /* target, instance, sample and repeat, over which results are pooled */
    AXIS_OF_METHODS, /* method, use and each setting */
} AxisKind;

AxisKind plan_axis_kind(const Plan *plan, const char *key);
bool axis_is_of_bouts(const char *key);

/* The names of the axes of cells. */
GPtrArray *cell_axis_names(void);

/* Fails, naming the nearest, unless `key` names an axis or is among `others`, which ends with NULL. */
bool plan_check_axis_name(const Plan *plan, const char *key, const char *const *others, GError **error);

/* Fails too if nothing in the plan has a value for it, or if it is an unwanted axis of methods. */
bool plan_check_axis(const Plan *plan, const char *key, bool allow_methods, GError **error);

/* The value of an axis, or NULL where it does not apply. A cell's `target` is the name of its family. */
const char *cell_axis(const Cell *cell, const char *key);
const char *contender_axis(const Contender *contender, const char *key);

/* For any axis but those of methods; NO_VALUE where it does not apply. The caller frees it. */
char *bout_axis(const Cell *cell, uint32_t number, uint32_t repeat, const char *key);

/* Whether two texts are the same, or the same number. */
bool axis_values_equal(const char *a, const char *b);
