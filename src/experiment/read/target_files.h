#pragma once

#include <glib.h>
#include <stdbool.h>

/* `path` as seen from the current folder, when it is written in a file in `folder`. */
char *path_from_folder(const char *folder, const char *path);

/* Appends, sorted, the files that `pattern` stands for: itself, a glob's matches, and from a folder all files
 * below it with the extension of a format that we read. Fails when there is none. */
bool target_files_find(const char *folder, const char *pattern, GPtrArray *paths, GError **error);

GBytes *target_file_read(const char *path, GError **error);

/* The file's name without its folder and any ".gz"; for the stem, without its extension too. */
char *path_unpacked_name(const char *path);
char *path_stem(const char *path);
