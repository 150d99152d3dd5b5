#pragma once

#include "experiment/run/schedule.h"

typedef struct {
    RunSelection selection;
    uint32_t jobs;            /* workers; 0 for one to a core */
    const atomic_int *signal; /* optional: stop once it is not 0 */
    /* Optional. Called after each run is stored, and with NULLs a few times a second. */
    void (*observe)(const Job *job, const RunRecord *run, void *context);
    void *context;
} RunOptions;

/* Stores the plan as its experiment's latest, then does and stores the selected runs. Prints nothing.
 * Neither a failed run nor a signal is an error. */
bool runner_run(const Plan *plan, Store *store, const RunOptions *options, GError **error);
