#pragma once

#include "automata/machine.h"

/* Finds the equivalent states of a machine in which short inputs tell all the others apart, as in nearly any
 * random one. Returns for each state the first that is equivalent to it, and sets `*classes`; NULL when it
 * would take longer inputs. The caller frees the array. */
uint32_t *signatures_find_classes(const Machine *machine, uint32_t *classes);
