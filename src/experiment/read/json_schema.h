#pragma once

/* A JSON Schema (draft 7) for experiment files, made from the parameter tables, for editors to check and
 * complete with. `bench run --dry-run` checks more. The caller frees it. */
char *experiment_json_schema(void);
