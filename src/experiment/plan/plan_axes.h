#pragma once

#include "experiment/plan/plan.h"

/* Fails, naming the nearest, unless `key` is an axis of instances, a setting of one of the methods, or among
 * `others`, which ends with NULL. */
bool plan_check_axis(const Plan *plan, const char *key, const char *const *others, GError **error);

/* The value of an axis, or NULL for a key that does not apply; GridLookups of a Cell and of a Contender. */
char *cell_axis(const void *subject, const char *key);
char *contender_axis(const void *subject, const char *key);
