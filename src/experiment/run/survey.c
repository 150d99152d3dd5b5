#include "experiment/run/survey.h"

#include "base/error.h"
#include "experiment/run/harness.h"
#include "plan/changes.h"
#include "store/plans.h"

static const char *const BY_NEED[NEEDS] = {
    [NEED_FIRST_RUN] = "they are not done yet",
    [NEED_REDO] = "--redo asks for them",
    [NEED_RETRY] = "they failed before",
    [NEED_TIMING] = "the reference was timed on another host, build or --jobs than its rivals",
};

/* Why the earlier plan has no such run, or NULL if it has. */
static const char *change_of(const Job *job, const Plan *earlier, const PlanChanges *changes)
{
    if (job->number > changes->earlier_count[job->cell])
        return "their instances are new";
    if (job->repeat > earlier->repeats)
        return "there are more repeats";
    return changes->of_cell[job->cell] ? changes->of_cell[job->cell] : changes->of_contender[job->contender];
}

/* `known` maps the address of a text to its Reason. */
static Reason *find_reason(Survey *survey, GHashTable *known, const char *text)
{
    Reason *reason = g_hash_table_lookup(known, text);
    if (!reason) {
        reason = g_memdup2(&(Reason){text}, sizeof *reason);
        g_ptr_array_add(survey->reasons, reason);
        g_hash_table_insert(known, (char *)text, reason);
    }
    return reason;
}

static bool check_drawable(const Plan *plan, const Job *job, Harness *harness, GError **error)
{
    const Cell *cell = plan_cell(plan, job->cell);
    const ProblemKind *problem = cell->family->problem;
    g_autoptr(GError) cause = NULL;
    return !problem->may_not_draw ||
           !problem->may_not_draw(&cell->family->source, cell->sampling->settings) ||
           harness_prepare(harness, job, &cause) ||
           fail_at(error, plan->file, cell->line, "%s", cause->message);
}

/* `earlier` may be NULL. */
static bool count_runs(Survey *survey, const Plan *plan, const Plan *earlier, Schedule *schedule,
                       GError **error)
{
    g_auto(PlanChanges) changes = earlier ? plan_changes(plan, earlier) : (PlanChanges){0};
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    g_autoptr(Harness) harness = harness_new(plan);
    Reason *reason = NULL;
    Job job, last = {0};
    for (Need need; schedule_next(schedule, &job, &need, error);) {
        if (need < NEED_FIRST_RUN) {
            survey->reused++;
            survey->reused_failures += need == NEED_NOTHING_FAILED;
            continue;
        }
        const char *change = earlier && need == NEED_FIRST_RUN ? change_of(&job, earlier, &changes) : NULL;
        const char *why = change ? change : BY_NEED[need];
        if (!reason || reason->text != why)
            reason = find_reason(survey, known, why);
        reason->runs++;
        survey->to_run++;
        if (job.cell == last.cell && job.number == last.number)
            continue;
        survey->instances_to_run++;
        last = job;
        if (!check_drawable(plan, &job, harness, error))
            return false;
    }
    return !*error;
}

static int most_runs_first(const void *a, const void *b)
{
    uint64_t x = (*(Reason *const *)a)->runs, y = (*(Reason *const *)b)->runs;
    return (x < y) - (x > y);
}

Survey *survey_new(const Plan *plan, Store *store, const RunSelection *selection, int64_t conditions,
                   GError **error)
{
    Store *elsewhere = selection->elsewhere;
    int64_t latest = 0;
    g_autoptr(Plan) earlier = NULL;
    if ((store && (!store_begin(store, error) || !store_latest_plan(store, plan->name, &latest, error))) ||
        (latest && latest != plan->id && !(earlier = store_get_plan(store, latest, error))) ||
        (elsewhere && !store_begin(elsewhere, error)))
        return NULL;
    g_autoptr(Survey) survey = g_new0(Survey, 1);
    survey->reasons = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Schedule) schedule = schedule_new(plan, store, selection, conditions, NULL);
    if (!count_runs(survey, plan, earlier, schedule, error) || (elsewhere && !store_commit(elsewhere, error)))
        return NULL;
    g_ptr_array_sort(survey->reasons, most_runs_first);
    return g_steal_pointer(&survey);
}

void survey_free(Survey *survey)
{
    g_ptr_array_unref(survey->reasons);
    g_free(survey);
}
