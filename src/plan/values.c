#include "plan/values.h"

#include "plan/keys.h"

Values *values_new(void)
{
    return g_array_new(false, false, sizeof(NamedValue));
}

void values_add(Values *values, const char *key, const char *text, bool is_literal)
{
    NamedValue value = {g_intern_string(key), g_intern_string(text), is_literal};
    g_array_append_val(values, value);
}

void values_add_settings(Values *values, const Settings *settings)
{
    for (const Parameter *row = settings_table(settings); row && row->name; row++)
        values_add(values, row->name, settings_text(settings, row->name),
                   row->type != PARAMETER_CHOICE && row->type != PARAMETER_TEXT &&
                       !settings_is_auto(settings, row->name));
}

const NamedValue *values_find(const Values *values, const char *key)
{
    for (guint i = 0; i < values->len; i++)
        if (g_str_equal(values_at(values, i)->key, key))
            return values_at(values, i);
    return NULL;
}

const char *values_text(const Values *values, const char *key)
{
    const NamedValue *value = values_find(values, key);
    return value ? value->text : NULL;
}

bool values_apply(const Values *values, Settings *const *all, GError **error)
{
    for (guint i = 0; i < values->len; i++) {
        const NamedValue *value = values_at(values, i);
        Settings *const *owner = all;
        while (owner[1] && !parameters_have(settings_table(*owner), value->key))
            owner++;
        if (!settings_set(*owner, value->key, value->text, error))
            return false;
    }
    return true;
}

char *values_quote(const char *text)
{
    GString *quoted = g_string_new("\"");
    for (; *text; text++)
        if ((unsigned char)*text < ' ')
            g_string_append_printf(quoted, "\\u%04x", *text);
        else
            g_string_append_c(g_string_append(quoted, strchr("\"\\", *text) ? "\\" : ""), *text);
    return g_string_free(g_string_append_c(quoted, '"'), false);
}

char *values_format(const Values *values)
{
    GString *json = g_string_new("{");
    for (guint i = 0; i < values->len; i++) {
        const NamedValue *value = values_at(values, i);
        g_autofree char *text = value->is_literal ? g_strdup(value->text) : values_quote(value->text);
        g_string_append_printf(json, "%s\"%s\":%s", i ? "," : "", value->key, text);
    }
    return g_string_free(g_string_append_c(json, '}'), false);
}

/* A string or a literal, with the character after it, which must be one of `ends`. */
static char *parse_token(const char **text, const char *ends)
{
    g_autoptr(GString) token = g_string_new(NULL);
    bool is_quoted = **text == '"';
    const char *at = *text + is_quoted;
    for (; *at && !strchr(is_quoted ? "\"" : ends, *at); at++) {
        bool is_control = g_str_has_prefix(at, "\\u00") && at[4] && at[5];
        at += is_control ? 5 : *at == '\\' && at[1];
        g_string_append_c(token, is_control ? 16 * (at[-1] - '0') + g_ascii_xdigit_value(*at) : *at);
    }
    at += is_quoted && *at;
    if (!*at || !strchr(ends, *at))
        return NULL;
    *text = at + 1;
    return g_string_free(g_steal_pointer(&token), false);
}

Values *values_parse(const char **text)
{
    if (!*text || **text != '{')
        return NULL;
    g_autoptr(Values) values = values_new();
    for (*text += (*text)[1] == '}' ? 2 : 1; (*text)[-1] != '}';) {
        g_autofree char *key = parse_token(text, ":");
        bool is_literal = **text != '"';
        g_autofree char *value = key ? parse_token(text, ",}") : NULL;
        if (!value)
            return NULL;
        values_add(values, key, value, is_literal);
    }
    return g_steal_pointer(&values);
}
