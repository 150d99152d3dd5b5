#pragma once

#include <glib.h>
#include <stdbool.h>

/* An outside program's own parameters travel in one setting, as NAME=VALUE words that are quoted as for a
 * shell. */
#define COMMAND_PARAMETERS "parameters"

/* Appends one such word. */
void command_parameters_add(GString *text, const char *name, const char *value);

/* Each name, then its value, in order of the names. */
char **command_parameters_split(const char *text, GError **error);
