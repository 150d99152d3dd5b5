#pragma once

#include <stdint.h>

/* Calls `run` once for each item below `items`, on at most `jobs` threads of which the caller's is one, and
 * returns when all are done. `worker` is below `jobs`, and no two calls with the same one overlap. Starting a
 * thread takes tens of microseconds. */
typedef void (*ParallelJob)(uint32_t item, uint32_t worker, void *context);
void parallel_for(uint32_t jobs, uint32_t items, ParallelJob run, void *context);
