#pragma once

#include "base/settings.h"

/* Named texts in a fixed order. Unlike Settings they need no table of parameters, so they can describe a
 * method that this build lacks. The database keeps them as flat JSON objects. */

typedef struct {
    const char *key, *text; /* interned */
    bool is_literal;        /* a number or boolean */
} NamedValue;

typedef GArray Values;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Values, g_array_unref)

Values *values_new(void);
void values_add(Values *values, const char *key, const char *text, bool is_literal);
void values_add_settings(Values *values, const Settings *settings);

static inline NamedValue *values_at(const Values *values, guint position)
{
    return &g_array_index(values, NamedValue, position);
}

/* Both return NULL for a key that is not there. */
const NamedValue *values_find(const Values *values, const char *key);
const char *values_text(const Values *values, const char *key);

/* Sets each value in the first of the settings that has its key. The list ends with NULL. */
bool values_apply(const Values *values, Settings *const *all, GError **error);

/* As a string of JSON or YAML. The caller frees it. */
char *values_quote(const char *text);
char *values_format(const Values *values);

/* Reads what `values_format` wrote, and moves `*text` past it. Returns NULL for anything else. */
Values *values_parse(const char **text);
