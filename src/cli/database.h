#pragma once

#include "plan/plan.h"
#include "store/store.h"

/* Whether an operand is to be read as a database, and not as an experiment file. */
bool database_is_meant(const char *path);

/* Refuses a new database whose extension is that of another kind of file. */
bool database_check_name(const char *path, GError **error);

/* Keeps this process from writing over the files that the plan was read from. */
void protect_inputs(const Plan *plan);

/* Opens a database for writing. While another bench writes to it, says so and waits. */
Store *database_await(const char *path, GError **error);
