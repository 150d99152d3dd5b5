#pragma once

#include "base/settings.h"

/* `text` must be UTF-8. */
void json_append_string(GString *json, const char *text);

/* Starts a member of an open object, after a comma unless it is the first. */
void json_append_key(GString *json, const char *key);

/* Appends a setting to an open object: a number or boolean as such, all else as a string. */
void json_append_setting(GString *json, const Settings *settings, const Parameter *row);
/* The same for every row. */
void json_append_settings(GString *json, const Settings *settings);
