#pragma once

#include "store/plans.h"

/* Gives a plan from `store` this build's methods and its parsed files, and identifies it anew. */
bool plan_make_runnable(Plan *plan, Store *store, GError **error);

/* The part of that which drawing instances needs, and which works when the methods are gone. */
bool plan_open_targets(Plan *plan, Store *store, GError **error);
