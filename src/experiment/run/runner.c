#include "experiment/run/runner.h"

#include "base/cgroup.h"
#include "base/clock.h"
#include "experiment/identity/source_table.h"
#include "experiment/run/conditions.h"
#include "experiment/run/worker.h"
#include "store/plans.h"

#include <poll.h>
#include <unistd.h>

/* Commits come quickly at first, so that even a process that is always killed early makes headway. */
static const double FIRST_COMMIT_SECONDS = 0.01, COMMIT_SECONDS = 0.4;
static const double WATCH_SECONDS = 0.05;
/* Short runs are queued ahead, this much work to a worker, so that it never waits for the parent. */
static const double QUEUE_SECONDS = 0.02;

typedef struct {
    const Plan *plan;
    Store *store;
    const RunOptions *options;
    int64_t conditions;
    Schedule *schedule;
    bool exhausted;
    GPtrArray *workers;
    double usual_seconds; /* of a run: quick to rise and slow to fall */
} Runner;

static bool is_signalled(const Runner *runner)
{
    return runner->options->signal && *runner->options->signal;
}

static WorkerLimits limits_of(const Plan *plan, uint32_t jobs)
{
    enum { GRACE_SECONDS = 3, HOUR = 3600, GIGABYTE = 1 << 30 };
    uint64_t installed = (uint64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    uint64_t granted = cgroup_own_limits().memory_bytes, share = MIN(installed, granted) / 10 * 9 / jobs;
    WorkerLimits limits = {plan->seconds > 0 ? 2 * plan->seconds + GRACE_SECONDS : HOUR,
                           MAX(share, GIGABYTE)};
    if (!settings_is_auto(plan->budget, "hang"))
        limits.hang_seconds = settings_real(plan->budget, "hang");
    if (!settings_is_auto(plan->budget, "memory"))
        limits.memory_bytes = (uint64_t)settings_integer(plan->budget, "memory") << 20;
    return limits;
}

static bool keep_run(const Job *job, const RunRecord *run, void *context, GError **error)
{
    Runner *runner = context;
    RunRecord record = *run;
    record.conditions = runner->conditions;
    record.commit = BUILD_COMMIT;
    /* The signal may well be what ended it. */
    if (is_signalled(runner) && record.measures.status >= RUN_TIMEOUT)
        return true;
    double seconds = record.measures.wall_seconds;
    runner->usual_seconds +=
        (seconds - runner->usual_seconds) * (seconds > runner->usual_seconds ? 0.5 : 0.1);
    if (!contender_check_files(plan_contender(runner->plan, job->contender), error) ||
        !store_add_run(runner->store, &record, error))
        return false;
    if (runner->options->observe)
        runner->options->observe(job, &record, runner->options->context);
    return true;
}

static uint32_t queue_depth(const Runner *runner)
{
    double depth = QUEUE_SECONDS / runner->usual_seconds;
    return CLAMP(depth, 1, WORKER_MAX_QUEUE);
}

/* Gives up at `deadline`, since a long stretch of stored runs must not hold up the commits. */
static bool feed(Runner *runner, Worker *worker, double deadline, GError **error)
{
    GError *cause = NULL;
    uint32_t depth = queue_depth(runner);
    /* Filled in one go, a queue holds whole instances, which are then drawn once. */
    bool hungry = worker_queued(worker) <= depth / 2;
    while (hungry && !runner->exhausted && worker_queued(worker) < depth) {
        Job job;
        Need need;
        runner->exhausted = !schedule_next(runner->schedule, &job, &need, &cause);
        if (!runner->exhausted && need >= NEED_FIRST_RUN)
            worker_add(worker, &job);
        else if (clock_wall_seconds() > deadline)
            break;
    }
    if (cause)
        g_propagate_error(error, cause);
    return !cause && worker_send(worker, error);
}

static void await_workers(const Runner *runner)
{
    enum { DEEP_QUEUE = 16, NAP_MILLISECONDS = 2 };
    g_autofree struct pollfd *awaited = g_new(struct pollfd, runner->workers->len);
    uint32_t shortest = UINT32_MAX;
    for (guint w = 0; w < runner->workers->len; w++) {
        awaited[w] = (struct pollfd){worker_descriptor(runner->workers->pdata[w]), POLLIN};
        shortest = MIN(shortest, worker_queued(runner->workers->pdata[w]));
    }
    /* Waking for each short run would cost more than the run. */
    if (shortest >= DEEP_QUEUE)
        poll(NULL, 0, NAP_MILLISECONDS);
    else if (shortest || runner->exhausted)
        poll(awaited, runner->workers->len, (int)(WATCH_SECONDS * 1000));
}

static bool receive_all(Runner *runner, GError **error)
{
    for (guint w = 0; w < runner->workers->len; w++)
        if (!worker_receive(runner->workers->pdata[w], keep_run, runner, error))
            return false;
    return true;
}

static void watch_all(const Runner *runner, double elapsed)
{
    /* A longer gap means that this process was stopped. */
    for (guint w = 0; w < runner->workers->len && !is_signalled(runner); w++)
        worker_watch(runner->workers->pdata[w], MIN(elapsed, 3 * WATCH_SECONDS));
    if (runner->options->observe)
        runner->options->observe(NULL, NULL, runner->options->context);
}

/* A database that is only consulted is let go as often, so that its own writer can get in. */
static bool on_both_stores(const Runner *runner, bool (*act)(Store *, GError **), GError **error)
{
    Store *elsewhere = runner->options->selection.elsewhere;
    return act(runner->store, error) && (!elsewhere || act(elsewhere, error));
}

static bool work(Runner *runner, GError **error)
{
    double committed = clock_wall_seconds(), watched = committed, commit_gap = FIRST_COMMIT_SECONDS;
    while (!is_signalled(runner)) {
        uint64_t queued = 0;
        if (!on_both_stores(runner, store_begin, error))
            return false;
        for (guint w = 0; w < runner->workers->len && !is_signalled(runner); w++) {
            if (!feed(runner, runner->workers->pdata[w], watched + WATCH_SECONDS, error))
                return false;
            queued += worker_queued(runner->workers->pdata[w]);
        }
        if (runner->exhausted && !queued)
            break;
        await_workers(runner);
        if (!receive_all(runner, error))
            return false;
        double now = clock_wall_seconds();
        if (now >= watched + WATCH_SECONDS) {
            watch_all(runner, now - watched);
            watched = now;
        }
        if (now >= committed + commit_gap && !is_signalled(runner)) {
            if (!on_both_stores(runner, store_commit, error))
                return false;
            committed = now;
            commit_gap = MIN(2 * commit_gap, COMMIT_SECONDS);
        }
    }
    return receive_all(runner, error);
}

bool runner_run(const Plan *plan, Store *store, const RunOptions *options, GError **error)
{
    Conditions here = conditions_here(options->jobs);
    uint32_t jobs = here.jobs;
    if (!store_put_plan(store, plan, error) || !store_add_conditions(store, &here, error) ||
        !store_commit(store, error))
        return false;

    g_autoptr(Schedule) schedule = schedule_new(plan, store, &options->selection, here.id, options->signal);
    g_autoptr(GPtrArray) workers = g_ptr_array_new_with_free_func((GDestroyNotify)worker_free);
    WorkerLimits limits = limits_of(plan, jobs);
    for (uint32_t w = 0; w < jobs; w++)
        g_ptr_array_add(workers, worker_new(plan, &limits));
    Runner runner = {plan, store, options, here.id, schedule, false, workers, QUEUE_SECONDS};
    bool worked = work(&runner, error);
    for (uint32_t w = 0; w < jobs; w++)
        worker_dismiss(workers->pdata[w]);
    /* What finished before an error is kept, if it can be. */
    return on_both_stores(&runner, store_commit, worked ? error : NULL) && worked;
}
