#pragma once

#include "automata/machine.h"

/* Appends the machine as AALpy and LearnLib read it. What their labels cannot say goes in attributes that
 * they ignore: `support` and `known=false`, and on the start marker `kind` and the unused symbols. */
void dot_write(const Machine *machine, GString *out);
