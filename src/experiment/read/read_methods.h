#pragma once

#include "experiment/read/yaml_tree.h"
#include "plan/plan.h"

enum { PLAN_MAX_METHODS = 100000 };

/* Adds the contenders of the section `methods`, but for those that fit a map in `exclusions`. That one is
 * then taken out of `unused`. The plan's cells must be there, so that each method is checked against them. */
bool read_methods(Plan *plan, const Node *methods, const Node *exclusions, GHashTable *unused,
                  GError **error);
