#pragma once

#include "learn/ga/kernel/scorer.h"
#include "learn/ga/parts.h"
#include "learn/method.h"

/* A search over tables is a series of attempts, each from a fresh start and with a fixed number of states. */

/* All that an attempt works on. One thread uses it at a time. */
typedef struct {
    const Task *task;
    const Encoding *encoding;
    const Objective *objective;
    const Layout *layout;
    KernelChoice kernel;
    uint32_t jobs; /* threads for one attempt */
} Problem;

/* A candidate that was the best of its attempt so far. */
typedef struct {
    uint64_t evaluations, loss;
} Improvement;

typedef struct TableAttempt TableAttempt;
struct TableAttempt {
    const Problem *problem;
    uint64_t budget;    /* of evaluations */
    uint64_t patience;  /* it ends after this many evaluations without improvement */
    uint64_t heartbeat; /* evaluations between calls of `proceed` */
    /* Called after `heartbeat` evaluations and after each improvement. Returns whether to go on. */
    bool (*proceed)(TableAttempt *attempt);
    void *owner;

    uint64_t evaluations, last_heartbeat;
    Improvement best;
    Gene *best_genome;
};

/* How many of `wanted` candidates may still be scored. */
uint32_t attempt_allowance(const TableAttempt *attempt, uint32_t wanted);

/* Takes scored candidates as if they came one by one, so that the size of a batch changes nothing. Returns
 * whether to go on: not after a consistent machine, nor when the budget or the patience is spent. */
bool attempt_record(TableAttempt *attempt, const Gene *genomes, const uint64_t *losses, uint32_t size);

/* A way to search: the genetic algorithm, hill climbing or annealing. */
typedef struct {
    /* Returns a workspace for any number of attempts on `problem`, and sets their patience; 0 is endless. */
    void *(*open)(const Problem *problem, uint64_t *patience);
    /* Depends on nothing but the problem and `random`. Returns when told to, or when it has finished. */
    void (*run)(void *workspace, TableAttempt *attempt, Random random);
    void (*close)(void *workspace);
    uint32_t genomes;    /* how many it scores at a time */
    bool ends_by_itself; /* it needs no patience */
} Strategy;
