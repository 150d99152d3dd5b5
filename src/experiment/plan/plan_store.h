#pragma once

#include "experiment/plan/plan.h"

/* Writes the whole plan into the open transaction, as its experiment's latest. */
bool plan_store(const Plan *plan, Store *store, GError **error);

/* A stored plan, identified anew with this build's code. */
Plan *plan_load(Store *store, int64_t id, GError **error);

/* The same piece by piece: first without cells or contenders, then one of those by its position. Each keeps
 * its stored id until `plan_identify`. Past the last position they return false and set no error. */
Plan *plan_load_head(Store *store, int64_t id, GError **error);
bool plan_load_cell(Plan *plan, Store *store, uint32_t position, GError **error);
bool plan_load_contender(Plan *plan, Store *store, uint32_t position, GError **error);

/* The JSON of the view's `settings`. */
char *contender_settings_json(const Contender *contender);
