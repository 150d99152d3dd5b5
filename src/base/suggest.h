#pragma once

#include <glib.h>
#include <stdbool.h>

/* Returns what to append to a message about the unknown `word`: " (did you mean 'x'?)" when one of the
 * NULL-terminated `names` is near, else " (expected a, b or c)". The caller frees it. */
char *suggest_name(const char *word, const char *const *names);

/* The same for an array of names, which needs no NULL at its end. */
char *suggest_among(const char *word, const GPtrArray *names);

/* Gives each name in turn, then NULL. */
typedef const char *(*NameList)(size_t position);

/* Finds `word` in any letter case, or fails with "unknown WHAT" and a hint. A NULL word changes nothing. */
bool name_find(NameList name_at, const char *what, const char *word, size_t *position, GError **error);
