#include "experiment/run/replay.h"

#include "base/error.h"
#include "experiment/identity/identity.h"
#include "experiment/plan/plan_store.h"
#include "experiment/run/harness.h"

struct Replay {
    Plan *plan; /* of one cell and, unless `unrunnable`, one contender */
    Job job;
    Harness *harness;
    Vitals vitals;
    Document target, sample;
    bool code_changed;
    GError *unrunnable;
};

void replay_free(Replay *replay)
{
    g_clear_pointer(&replay->harness, harness_free);
    g_clear_pointer(&replay->plan, plan_free);
    g_clear_error(&replay->unrunnable);
    g_free(replay);
}

Replay *replay_new(Store *store, int64_t plan_id, const Job *job, GError **error)
{
    g_autoptr(Replay) replay = g_new0(Replay, 1);
    Plan *plan = replay->plan = plan_load_head(store, plan_id, error);
    if (!plan || !plan_load_cell(plan, store, job->cell, error))
        return NULL;
    if (!plan_load_contender(plan, store, job->contender, &replay->unrunnable))
        g_ptr_array_set_size(plan->contenders, 0);
    int64_t cell = plan_cell(plan, 0)->id, method = plan->contenders->len ? plan_contender(plan, 0)->id : 0;
    plan_identify(plan);
    replay->code_changed = plan_cell(plan, 0)->id != cell || !method || plan_contender(plan, 0)->id != method;
    replay->job = (Job){0, 0, job->number, job->repeat};
    replay->harness = harness_new(plan);
    if (!harness_prepare(replay->harness, &replay->job, error))
        return NULL;
    harness_view(replay->harness, &replay->target, &replay->sample);
    return g_steal_pointer(&replay);
}

const Document *replay_target(const Replay *replay)
{
    return plan_cell(replay->plan, 0)->family->source.facts.states ? &replay->target : NULL;
}

const Document *replay_sample(const Replay *replay)
{
    return &replay->sample;
}

bool replay_code_changed(const Replay *replay)
{
    return replay->code_changed;
}

const RunRecord *replay_run(Replay *replay, const atomic_int *signal, GError **error)
{
    if (replay->plan->contenders->len)
        return harness_run(replay->harness, &replay->job, signal, &replay->vitals);
    fail(error, "cannot replay it: %s", replay->unrunnable ? replay->unrunnable->message : "no such method");
    return NULL;
}
