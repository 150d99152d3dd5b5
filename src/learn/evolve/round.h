#pragma once

#include "learn/evolve/operators.h"

/* Takes the turns on up to `threads` threads, each with one of `workshops`. Returns how many of them count:
 * with `racing`, none after the first that comes to explain the labels. The others may have been cut short,
 * and nothing about those that count depends on the threads. */
uint32_t round_run(const Operator *chosen, Turn *turns, uint32_t count, bool racing, Workshop *workshops,
                   uint32_t threads);
