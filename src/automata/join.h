#pragma once

#include "automata/machine.h"

/* Joins states greedily wherever no defined transitions and known outputs tell them apart, with all the joins
 * that follow from that. The result agrees with `machine` on everything that it defines. With `support`, the
 * busiest states have the first choice. Takes time for each pair of states. */
Machine *machine_join_compatible(const Machine *machine);
