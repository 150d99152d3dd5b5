#include "learn/ga/trial_queue.h"

/* Trials differ in length, so threads must be free to run well ahead of the oldest. */
enum { TRIALS_PER_JOB = 8 };

struct TrialQueue {
    Search *search;
    uint32_t jobs;
    GQueue waiting;      /* oldest first */
    GPtrArray *finished; /* those of them known to have ended */
    GAsyncQueue *workbenches, *ending;
    GThreadPool *threads;
};

static void run(TrialQueue *queue, Trial *trial)
{
    Workbench *workbench = g_async_queue_pop(queue->workbenches);
    workbench_run(workbench, trial);
    g_async_queue_push_front(queue->workbenches, workbench);
}

static void run_ahead(void *data, void *context)
{
    Trial *trial = data;
    TrialQueue *queue = context;
    /* The very first trial always scores something, so that there is an answer. */
    if (!trial->number || !search_interrupted(queue->search))
        run(queue, trial);
    g_async_queue_push(queue->ending, trial);
}

TrialQueue *trial_queue_new(const Setup *setup, Search *search, uint32_t jobs)
{
    TrialQueue *queue = g_new0(TrialQueue, 1);
    queue->search = search;
    queue->jobs = jobs;
    queue->workbenches = g_async_queue_new_full((GDestroyNotify)workbench_free);
    for (uint32_t i = 0; i < jobs; i++)
        g_async_queue_push(queue->workbenches, workbench_new(setup));
    if (jobs > 1) {
        queue->finished = g_ptr_array_new();
        queue->ending = g_async_queue_new();
        queue->threads = g_thread_pool_new(run_ahead, queue, (int)jobs, true, NULL);
    }
    return queue;
}

void trial_queue_free(TrialQueue *queue)
{
    trial_queue_cancel(queue);
    if (queue->threads) {
        g_thread_pool_free(queue->threads, false, true);
        g_async_queue_unref(queue->ending);
        g_ptr_array_unref(queue->finished);
    }
    g_async_queue_unref(queue->workbenches);
    g_free(queue);
}

void trial_free(Trial *trial)
{
    machine_free(trial->machine);
    g_free(trial);
}

uint32_t trial_queue_length(const TrialQueue *queue)
{
    return queue->waiting.length;
}

bool trial_queue_has_room(const TrialQueue *queue)
{
    return queue->waiting.length < (queue->threads ? queue->jobs * TRIALS_PER_JOB : 1);
}

static uint64_t budget_left(const TrialQueue *queue)
{
    return search_allowance(queue->search, INT64_MAX);
}

void trial_queue_add(TrialQueue *queue, uint64_t number, uint32_t states)
{
    Trial *trial = g_new0(Trial, 1);
    trial->number = number;
    trial->states = states;
    trial->search = queue->search;
    trial->budget = budget_left(queue);
    g_queue_push_tail(&queue->waiting, trial);
    if (queue->threads)
        g_thread_pool_push(queue->threads, trial, NULL);
}

static void wait_for(TrialQueue *queue, Trial *trial)
{
    while (queue->threads && !g_ptr_array_remove_fast(queue->finished, trial))
        g_ptr_array_add(queue->finished, g_async_queue_pop(queue->ending));
}

static void limit_budgets(TrialQueue *queue, uint64_t budget)
{
    for (GList *link = queue->waiting.head; link; link = link->next)
        ((Trial *)link->data)->budget = budget;
}

Trial *trial_queue_take(TrialQueue *queue)
{
    uint64_t budget = budget_left(queue);
    limit_budgets(queue, budget);
    Trial *trial = g_queue_pop_head(&queue->waiting);
    wait_for(queue, trial);
    /* A trial that ran ahead may have found its best after the point where the budget turned out to end. */
    if (!queue->threads || trial->best_found_at > budget) {
        trial_queue_cancel(queue);
        g_clear_pointer(&trial->machine, machine_free);
        trial->evaluations = 0;
        trial->live = true;
        run(queue, trial);
    } else {
        trial->evaluations = MIN(trial->evaluations, budget);
    }
    return trial;
}

void trial_queue_cancel(TrialQueue *queue)
{
    limit_budgets(queue, 0);
    for (Trial *trial; (trial = g_queue_pop_head(&queue->waiting));) {
        wait_for(queue, trial);
        trial_free(trial);
    }
}
