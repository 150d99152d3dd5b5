#pragma once

#include "plan/plan.h"

/* Reads and checks an experiment file. `overrides` are "dotted.key=VALUE" texts, NULL-terminated, or NULL.
 * Errors give file, line and column. */
Plan *plan_read(const char *path, const char *const *overrides, GError **error);

/* Only the experiment's name, which needs neither its target files nor its programs. */
char *plan_read_name(const char *path, GError **error);
