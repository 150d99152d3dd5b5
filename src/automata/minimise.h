#pragma once

#include "automata/machine.h"

/* The reachable part with equivalent states merged, numbered breadth first, so that equal behaviours give
 * equal tables. An undefined transition and an unknown output each count as a behaviour of their own.
 * Support adds up; names are dropped. Takes O(t log n) for t transitions and n states. */
Machine *machine_minimise(const Machine *machine);

/* For each state, reachable or not, the number of its class of equivalent states. The caller frees them. */
uint32_t *machine_classes(const Machine *machine, uint32_t *classes);
