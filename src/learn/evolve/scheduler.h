#pragma once

#include "learn/evolve/operators.h"

/* Shares out the work among the operators, by stride scheduling. Everything follows from the work done so
 * far, and nothing from the clock, so a seed gives the same run on every processor. */

typedef struct {
    bool retired, hopeless, promising;
    uint64_t spent;
    uint64_t pass;   /* its own time, which its work advances the more slowly the larger its share is */
    uint32_t boost;  /* of its share, in eighths */
    uint64_t memory; /* see Turn */
} Account;

typedef struct {
    const Space *space;
    uint32_t population;
    Account accounts[OPERATORS];
    uint64_t work, now;
    double recent_gain, recent_work; /* of all operators */
} Scheduler;

/* The operator's turns in one round. */
typedef struct {
    uint32_t index; /* NONE if none is left */
    uint32_t turns;
    uint64_t quota; /* of each */
} Round;

void scheduler_init(Scheduler *scheduler, const Space *space, uint32_t population);

Round scheduler_choose(Scheduler *scheduler, Standing standing);

/* A round has paid if its `gain` is above the recent average for so much work. */
void scheduler_charge(Scheduler *scheduler, Standing standing, uint32_t index, uint64_t work, double gain);

/* How many times the usual patience is due: more while an operator is promising. */
uint32_t scheduler_hope(const Scheduler *scheduler);

/* Whether an operator that must finish has yet to. */
bool scheduler_is_waiting(const Scheduler *scheduler, Standing standing);
