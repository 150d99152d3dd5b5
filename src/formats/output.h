#pragma once

#include <glib.h>
#include <stdbool.h>

/* Where results go. A `path` of NULL or "-" is standard output. */

/* From now on this process refuses to write over the file `input`, under any name or link. NULL or "-" is
 * standard input. `document_read` calls this; so must whatever else reads a user's file. */
void output_protect(const char *input);

/* Fails when `path` is a protected file. All the functions below check this too. */
bool output_check_unprotected(const char *path, GError **error);

/* Fails when `path` is a folder, or is in none. */
bool output_check_place(const char *path, GError **error);

/* Fails when no file can be made there. */
bool output_check_writable(const char *path, GError **error);

/* Replaces a file only once the new one is whole, keeping its permissions and the links to it. */
bool output_write(const char *path, const GString *content, GError **error);
