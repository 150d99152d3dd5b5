#pragma once

#include "experiment/plan/plan.h"

/* A run of a stored plan, rebuilt from the database alone. */
typedef struct Replay Replay;

/* `job` comes from the view `plan_results`: cell_position, method_position, number, repeat. */
Replay *replay_new(Store *store, int64_t plan_id, const Job *job, GError **error);
void replay_free(Replay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replay, replay_free)

/* Both belong to the replay. The target is NULL for a sample file. */
const Document *replay_target(const Replay *replay);
const Document *replay_sample(const Replay *replay);

/* Whether this build has other code for the run than the one that stored it. */
bool replay_code_changed(const Replay *replay);

/* Does the run again, in this process, and stores nothing. The record belongs to the replay. Fails when this
 * build lacks the method or its program. */
const RunRecord *replay_run(Replay *replay, const atomic_int *signal, GError **error);
