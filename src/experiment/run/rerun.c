#include "experiment/run/rerun.h"

#include "base/error.h"
#include "experiment/read/stored_plan.h"

void rerun_free(Rerun *rerun)
{
    g_clear_pointer(&rerun->harness, harness_free);
    g_clear_pointer(&rerun->plan, plan_free);
    g_clear_pointer(&rerun->settings, g_array_unref);
    g_clear_error(&rerun->unrunnable);
    g_free(rerun);
}

Rerun *rerun_new(Store *store, int64_t plan_id, const Job *job, GError **error)
{
    g_autoptr(Rerun) rerun = g_new0(Rerun, 1);
    Plan *plan = rerun->plan = store_get_plan(store, plan_id, error);
    if (!plan)
        return NULL;
    Cell cell = *plan_cell(plan, job->cell);
    g_array_append_val(g_array_set_size(plan->cells, 0), cell);
    Contender *contender = g_ptr_array_steal_index(plan->contenders, job->contender);
    int64_t method = contender->id;
    rerun->settings = g_array_ref(contender->values);
    g_ptr_array_set_size(plan->contenders, 0);
    plan->reference = NULL;
    g_ptr_array_add(plan->contenders, contender);
    /* The instance can be shown even if the method is gone. */
    if (!plan_open_targets(plan, store, error))
        return NULL;
    rerun->code_changed = !plan_make_runnable(plan, store, &rerun->unrunnable) ||
                          plan_cell(plan, 0)->id != cell.id || contender->id != method;
    rerun->has_target = cell.family->source.facts.states;
    rerun->job = (Job){0, 0, job->number, job->repeat};
    rerun->harness = harness_new(plan);
    if (!harness_prepare(rerun->harness, &rerun->job, error))
        return NULL;
    rerun->view = harness_view(rerun->harness);
    return g_steal_pointer(&rerun);
}

const RunRecord *rerun_do(Rerun *rerun, const atomic_int *signal, GError **error)
{
    if (!rerun->unrunnable)
        return harness_run(rerun->harness, &rerun->job, signal, &rerun->vitals);
    fail(error, "cannot replay it: %s", rerun->unrunnable->message);
    return NULL;
}
