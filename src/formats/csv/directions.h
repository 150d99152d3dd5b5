#pragma once

#include <stdbool.h>

typedef enum { DIRECTION_UNKNOWN, DIRECTION_REQUEST, DIRECTION_REPLY } Direction;

/* What a word in a direction column usually means. `*certain` is false for words such as "in" and "sent",
 * whose meaning depends on which side kept the log. */
Direction direction_of(const char *word, bool *certain);

/* Whether the word alone shows that its column holds directions. */
bool direction_is_usual(const char *word);
