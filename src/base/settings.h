#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    PARAMETER_INTEGER,
    PARAMETER_REAL,
    PARAMETER_BOOLEAN,
    PARAMETER_CHOICE,
    PARAMETER_TEXT,
} ParameterType;

/* One row of a table that ends with a NULL name. The table feeds YAML checks, `--set`, `bench methods`,
 * the JSON Schema and the stored settings. */
typedef struct {
    const char *name;
    ParameterType type;
    /* As a user would type it. "auto" also makes "auto" a valid value: one that depends on the other
     * settings or on the problem. */
    const char *default_value;
    const char *help;
    double minimum, maximum;                /* of integers and reals */
    const char *(*choice)(size_t position); /* of choices: each name in turn, then NULL */
} Parameter;

/* A checked value for every row of a table. */
typedef struct Settings Settings;

Settings *settings_new(const Parameter *table);
Settings *settings_copy(const Settings *settings);
void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)

const Parameter *settings_table(const Settings *settings);

/* Returns the row called `name`, or NULL with an error that gives the nearest name. */
const Parameter *parameter_find(const Parameter *table, const char *name, GError **error);

/* Fails on an unknown name, a wrong type or a value out of range. */
bool settings_set(Settings *settings, const char *name, const char *text, GError **error);
/* The same for "NAME=VALUE". */
bool settings_assign(Settings *settings, const char *assignment, GError **error);

/* The readers abort on a name that the table lacks. They search it, so keep them out of loops. */
bool settings_is_auto(const Settings *settings, const char *name);
int64_t settings_integer(const Settings *settings, const char *name);
double settings_real(const Settings *settings, const char *name);
bool settings_boolean(const Settings *settings, const char *name);
size_t settings_choice(const Settings *settings, const char *name);
/* Any type, in one spelling for each value. */
const char *settings_text(const Settings *settings, const char *name);
