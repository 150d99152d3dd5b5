#include "base/json.h"

void json_append_string(GString *json, const char *text)
{
    g_string_append_c(json, '"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            g_string_append_c(json, '\\');
        if ((unsigned char)*text < ' ')
            g_string_append_printf(json, "\\u%04x", *text);
        else
            g_string_append_c(json, *text);
    }
    g_string_append_c(json, '"');
}

void json_append_key(GString *json, const char *key)
{
    if (json->str[json->len - 1] != '{')
        g_string_append_c(json, ',');
    json_append_string(json, key);
    g_string_append_c(json, ':');
}

void json_append_setting(GString *json, const Settings *settings, const Parameter *row)
{
    json_append_key(json, row->name);
    const char *text = settings_text(settings, row->name);
    if (row->type == PARAMETER_CHOICE || row->type == PARAMETER_TEXT || settings_is_auto(settings, row->name))
        json_append_string(json, text);
    else
        g_string_append(json, text);
}

void json_append_settings(GString *json, const Settings *settings)
{
    for (const Parameter *row = settings_table(settings); row->name; row++)
        json_append_setting(json, settings, row);
}
