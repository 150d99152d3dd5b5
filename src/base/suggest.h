#pragma once

/* Returns what to append to a message about the unknown `word`: " (did you mean 'x'?)" when one of the
 * NULL-terminated `names` is near, else " (expected a, b or c)". The caller frees it. */
char *suggest_name(const char *word, const char *const *names);
