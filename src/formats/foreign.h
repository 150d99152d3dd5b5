#pragma once

#include <glib.h>
#include <stdbool.h>

/* Fails, naming the format, if a file that starts with these bytes is in a well-known one that is not read.
 * A NUL follows the bytes. */
bool foreign_check(const char *bytes, size_t length, const char *file, GError **error);

/* Fails with the formats that are read. `looks_like` may be NULL. */
bool fail_unrecognised(const char *file, const char *looks_like, GError **error);
