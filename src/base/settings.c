#include "base/settings.h"

#include "base/error.h"
#include "base/number.h"
#include "base/suggest.h"

#include <inttypes.h>

typedef struct {
    const char *text; /* interned, so that the million copies of a large grid share it */
    int64_t integer;  /* also a boolean, or a choice's position */
    double real;
} Value;

struct Settings {
    const Parameter *table;
    size_t count;
    Value values[];
};

static const char automatic[] = "auto";

static bool parse_boolean(const char *text, Value *value, GError **error)
{
    const char *const spellings[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        if (g_ascii_strcasecmp(text, spellings[i]) == 0) {
            value->integer = (int64_t)(i % 2);
            value->text = spellings[i % 2];
            return true;
        }
    }
    return fail(error, "'%s' is not true or false", text);
}

static bool parse_choice(const Parameter *parameter, const char *text, Value *value, GError **error)
{
    size_t position = 0;
    if (!name_find(parameter->choice, "value", text, &position, error))
        return false;
    *value = (Value){g_intern_string(parameter->choice(position)), (int64_t)position};
    return true;
}

static int64_t saturate(double limit)
{
    return limit >= 0x1p63 ? INT64_MAX : limit <= -0x1p63 ? INT64_MIN : (int64_t)limit;
}

static const char *intern_and_free(char *text)
{
    const char *interned = g_intern_string(text);
    g_free(text);
    return interned;
}

static bool parse_value(const Parameter *parameter, const char *text, Value *value, GError **error)
{
    if (g_str_equal(parameter->default_value, automatic) && g_ascii_strcasecmp(text, automatic) == 0) {
        value->text = automatic;
        return true;
    }
    switch (parameter->type) {
    case PARAMETER_INTEGER:
        if (!number_parse_integer(text, saturate(parameter->minimum), saturate(parameter->maximum),
                                  &value->integer, error))
            return false;
        value->real = (double)value->integer;
        value->text = intern_and_free(g_strdup_printf("%" PRId64, value->integer));
        return true;
    case PARAMETER_REAL:
        if (!number_parse_real(text, parameter->minimum, parameter->maximum, &value->real, error))
            return false;
        value->text = intern_and_free(number_format_real(value->real));
        return true;
    case PARAMETER_BOOLEAN:
        return parse_boolean(text, value, error);
    case PARAMETER_CHOICE:
        return parse_choice(parameter, text, value, error);
    case PARAMETER_TEXT:
        break;
    }
    value->text = g_intern_string(text);
    return true;
}

Settings *settings_new(const Parameter *table)
{
    size_t count = 0;
    while (table && table[count].name)
        count++;
    Settings *settings = g_malloc0(sizeof *settings + count * sizeof(Value));
    *settings = (Settings){.table = table, .count = count};
    for (size_t i = 0; i < count; i++)
        if (!parse_value(&table[i], table[i].default_value, &settings->values[i], NULL))
            g_error("parameter '%s' refuses its own default", table[i].name);
    return settings;
}

Settings *settings_copy(const Settings *settings)
{
    return g_memdup2(settings, sizeof *settings + settings->count * sizeof(Value));
}

void settings_free(Settings *settings)
{
    g_free(settings);
}

const Parameter *settings_table(const Settings *settings)
{
    return settings->table;
}

const Parameter *parameter_find(const Parameter *table, const char *name, GError **error)
{
    for (const Parameter *row = table; row && row->name; row++)
        if (*row->name == *name && g_str_equal(row->name, name))
            return row;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Parameter *row = table; row && row->name; row++)
        g_ptr_array_add(names, (char *)row->name);
    g_autofree char *hint = suggest_among(name, names);
    fail(error, "unknown key '%s'%s", name, hint);
    return NULL;
}

bool settings_set(Settings *settings, const char *name, const char *text, GError **error)
{
    const Parameter *parameter = parameter_find(settings->table, name, error);
    if (!parameter)
        return false;
    Value value = {0};
    if (!parse_value(parameter, text, &value, error)) {
        g_prefix_error(error, "%s: ", name);
        return false;
    }
    settings->values[parameter - settings->table] = value;
    return true;
}

bool settings_assign(Settings *settings, const char *assignment, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(assignment, "=", 2);
    if (g_strv_length(parts) != 2)
        return fail(error, "'%s' is not of the form KEY=VALUE", assignment);
    return settings_set(settings, parts[0], parts[1], error);
}

static const Value *value_of(const Settings *settings, const char *name)
{
    const Parameter *parameter = parameter_find(settings->table, name, NULL);
    if (!parameter)
        g_error("no parameter is called '%s'", name);
    return &settings->values[parameter - settings->table];
}

bool settings_is_auto(const Settings *settings, const char *name)
{
    return g_str_equal(settings_text(settings, name), automatic);
}

int64_t settings_integer(const Settings *settings, const char *name)
{
    return value_of(settings, name)->integer;
}

double settings_real(const Settings *settings, const char *name)
{
    return value_of(settings, name)->real;
}

bool settings_boolean(const Settings *settings, const char *name)
{
    return value_of(settings, name)->integer != 0;
}

size_t settings_choice(const Settings *settings, const char *name)
{
    return (size_t)value_of(settings, name)->integer;
}

const char *settings_text(const Settings *settings, const char *name)
{
    return value_of(settings, name)->text;
}
