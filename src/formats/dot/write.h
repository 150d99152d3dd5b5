#pragma once

#include "automata/machine.h"

/* Appends the machine as AALpy and LearnLib read it. What their labels cannot say goes in attributes that
 * they ignore: `support` and `known=false`, and on the start marker `kind`, the unused symbols, and the
 * origin with `reading`, which may be NULL. */
void dot_write(const Machine *machine, char *const *reading, GString *out);
