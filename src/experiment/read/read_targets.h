#pragma once

#include "experiment/read/yaml_tree.h"
#include "plan/plan.h"

enum { PLAN_MAX_CELLS = 1000000 };

/* Adds the families, samplings and cells of the sections `targets` and `samples`. Paths start at `folder`. */
bool read_targets(Plan *plan, const Node *root, const char *folder, GError **error);
