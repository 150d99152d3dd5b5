#pragma once

#include "learn/ga/attempt.h"

/* A search with one individual, one mutation at a time. A mutation that is no worse is kept, and one that
 * adds d to the loss is kept with probability 2^(-d / temperature). */

/* The temperature falls evenly, and the attempt ends after `steps`. All 0 is endless hill climbing. */
typedef struct {
    double first, last;
    uint64_t steps;
} Cooling;

/* The parts of a Strategy. */
void *trajectory_new(const Problem *problem, Cooling cooling);
void trajectory_run(void *workspace, TableAttempt *attempt, Random random);
void trajectory_free(void *workspace);
