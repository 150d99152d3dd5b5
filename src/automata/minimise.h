#pragma once

#include "automata/machine.h"

/* The reachable part with equivalent states merged, numbered breadth first, so that equal behaviours give
 * equal tables. An undefined transition and an unknown output each count as a behaviour of their own.
 * Support adds up; names are dropped. Takes O(t log n) for t transitions and n states. */
Machine *machine_minimise(const Machine *machine);
