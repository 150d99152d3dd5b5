#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *name, *value; /* "{name}" stands for the value */
    bool is_typed;            /* the user wrote the value, so it may name a file as any word may */
} Placeholder;

/* Splits a template into words as a shell would, but expands only the placeholders, whose list ends with a
 * NULL name. The program becomes an absolute path, found from `folder` or on PATH, and so does each word
 * that names a file in `folder`, but for `output`, which may be NULL. `files`, unless NULL, receives copies
 * of those paths, and of the absolute paths of files inside words. Fails on a missing program or script. */
char **template_expand(const char *template, const Placeholder *placeholders, const char *folder,
                       const char *output, GPtrArray *files, GError **error);
