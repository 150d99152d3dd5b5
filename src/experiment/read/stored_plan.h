#pragma once

#include "store/plans.h"

/* Gives a plan from `store` this build's methods and its parsed files, and identifies it anew. */
bool plan_make_runnable(Plan *plan, Store *store, GError **error);
