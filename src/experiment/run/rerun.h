#pragma once

#include "experiment/run/harness.h"

/* A run of a stored plan, rebuilt from the database alone. */
typedef struct {
    InstanceView view;
    bool has_target;   /* a sample file has none */
    Values *settings;  /* as stored */
    bool code_changed; /* this build has other code for the run than the one that stored it */
    /* Private. */
    Plan *plan; /* of one cell and, unless `unrunnable`, one contender */
    Job job;
    Harness *harness;
    Vitals vitals;
    GError *unrunnable;
} Rerun;

/* `job` comes from the view `plan_results`: cell_position, method_position, number, repeat. Needs an `error`.
 */
Rerun *rerun_new(Store *store, int64_t plan_id, const Job *job, GError **error);
void rerun_free(Rerun *rerun);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rerun, rerun_free)

/* Does the run again, in this process, and stores nothing. The record belongs to the rerun. Fails when this
 * build lacks the method or its program. */
const RunRecord *rerun_do(Rerun *rerun, const atomic_int *signal, GError **error);
