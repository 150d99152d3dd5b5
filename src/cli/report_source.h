#pragma once

#include "report/report.h"

/* The options by which `report` and `plot` choose their runs. */
typedef struct {
    char *database, *experiment, *plan, *against, *reference;
    char **only;
    gboolean lists_plans; /* so any plan will do */
} SourceOptions;

void source_options_describe(SourceOptions *options, GArray *entries);

/* Finds the database that `operand`, a database or an experiment file, stands for. `choice` brings what else
 * is asked; the options fill in the rest. Fails, saying what differs, if an experiment file's plan is not
 * stored. */
Report *source_open(const SourceOptions *options, const char *operand, ReportChoice choice, GError **error);

/* Fails if writing to `path`, which may be NULL, is impossible, or would destroy an input or a database. */
bool source_check_output(const char *path, GError **error);
