#pragma once

#include <glib.h>
#include <stdbool.h>

/* Where results go. A `path` of NULL or "-" is standard output. */

/* Fails when `path` is a folder, or is in none. */
bool output_check_place(const char *path, GError **error);

/* Fails when no file can be made there. */
bool output_check_writable(const char *path, GError **error);

/* Fails when `path` is the file `input`. */
bool output_check_apart(const char *path, const char *input, GError **error);

/* Replaces a file only once the new one is whole, keeping its permissions and the links to it. */
bool output_write(const char *path, const GString *content, GError **error);
