#pragma once

#include "cli/command.h"

/* Each command in turn, then NULL. */
const Command *command_at(size_t position);

/* Fails with the nearest name. */
const Command *command_find(const char *name, GError **error);
