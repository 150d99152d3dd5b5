#pragma once

#include "learn/ga/attempt.h"

/* What all attempts of a run share. Nothing changes it. */
typedef struct {
    const Strategy *strategy;
    const Tape *tape;
    Fitness fitness;
    Problem problem;   /* without the objective and the layout, which depend on the size */
    bool must_restart; /* even if the settings never would */
} Setup;

/* One attempt as a piece of work that any thread can do. */
typedef struct {
    uint64_t number; /* names its random stream */
    uint32_t states;
    _Atomic uint64_t budget; /* another thread may lower it, to 0 to call the trial off */
    Search *search;
    bool live; /* it runs on the search's own thread, and reports as it goes */

    uint64_t evaluations, reported; /* the search has been charged for `reported` of them */
    uint64_t best_found_at, drafted_at;
    double fitness;
    Machine *machine; /* the best, or NULL if nothing was scored; the trial's owner frees it */
} TableTrial;

/* The memory for trials on one thread, kept for as long as their size stays the same. */
typedef struct Workbench Workbench;

Workbench *workbench_new(const Setup *setup);
void workbench_free(Workbench *workbench);
void workbench_run(Workbench *workbench, TableTrial *trial);

/* Charges the search for the evaluations so far and logs the fitness. Returns whether to go on. */
bool trial_report(TableTrial *trial);
