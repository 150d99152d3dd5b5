#pragma once

#include "learn/evolve/breed.h"

/* Runs the turns on up to `threads` threads, each with one of `workshops`. Returns how many of them count:
 * with `racing`, none after the first whose member explains the sample. The others may have been cut short,
 * and nothing about those that count depends on the threads. */
uint32_t generation_run(const Breeding *breeding, Turn *turns, uint32_t count, bool racing,
                        Workshop *workshops, uint32_t threads);
