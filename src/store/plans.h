#pragma once

#include "plan/plan.h"
#include "store/store.h"

/* Writes the whole plan into the open transaction. Unless `used` is set, it becomes its experiment's latest.
 */
bool store_put_plan(Store *store, const Plan *plan, GError **error);

/* The id of an experiment's latest plan, or 0 for none. NULL stands for the experiment last run. */
bool store_latest_plan(Store *store, const char *experiment, int64_t *id, GError **error);

/* A plan as it was stored; plan.h says what that lacks. The functions below need an `error` that is not NULL.
 */
Plan *store_get_plan(Store *store, int64_t id, GError **error);

/* All plans, the most recently used first, and without cells until `store_get_cells` adds them. */
GPtrArray *store_list_plans(Store *store, GError **error);
bool store_get_cells(Store *store, Plan *plan, GError **error);

/* Fills in the contents of a family's files. */
bool store_get_files(Store *store, Family *family, GError **error);
