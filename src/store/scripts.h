#pragma once

#include "plan/plan.h"
#include "store/store.h"

/* Keeps the path of each file that a contender's command names, and its content if it is text of moderate
 * size. */
bool store_put_scripts(Store *store, const Contender *contender, GError **error);

typedef struct {
    const char *label; /* of the method */
    const char *home;  /* the experiment's folder */
    const char *path, *content;
} StoredScript;

/* Visits those of a plan that have their content. */
typedef bool (*ScriptVisitor)(const StoredScript *script, const void *context, GError **error);
bool store_visit_scripts(Store *store, int64_t plan, ScriptVisitor visit, const void *context,
                         GError **error);
