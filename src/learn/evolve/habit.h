#pragma once

#include "automata/machine.h"

/* Designed machines are repetitive: a state treats many inputs alike, and many states treat an input alike.
 */

/* Adds to `counts[t]` the other transitions of this state or on this input that give the same output, and
 * whose example would lead this one to t. A loop is an example of looping. Returns how many there are. */
uint32_t habit_count_examples(const Machine *machine, size_t transition, uint32_t *counts);

/* Whether such examples foretell the machine's own targets far better than chance. */
bool habit_is_strong(const Machine *machine);
