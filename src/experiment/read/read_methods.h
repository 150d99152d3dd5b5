#pragma once

#include "experiment/read/grid.h"
#include "plan/plan.h"

enum { PLAN_MAX_METHODS = 100000 };

/* Adds the contenders of the section `methods`, but for excluded ones.
 * The plan's cells must be there, so that each method is checked against them. */
bool read_methods(Plan *plan, const Node *methods, const Exclusions *exclusions, GError **error);
