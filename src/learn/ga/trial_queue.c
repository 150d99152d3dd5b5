#include "learn/ga/trial_queue.h"

#include <pthread.h>

/* Trials differ in length, so threads must be free to run well ahead of the oldest. */
enum { TRIALS_PER_THREAD = 8 };

typedef struct {
    TableTrial *trial;
    bool ended;
} Place;

struct TrialQueue {
    const Setup *setup;
    Search *search;
    Workbench *own; /* for the trials that the caller's thread runs */
    GPtrArray *threads;

    pthread_mutex_t lock;
    pthread_cond_t addition, ending;
    bool closing;
    /* A ring. Trials up to `taken` have left it, and those up to `started` are in some thread's hands. */
    uint64_t taken, started, added;
    uint32_t capacity;
    Place places[];
};

static void *run_ahead(void *shared)
{
    TrialQueue *queue = shared;
    Workbench *workbench = workbench_new(queue->setup);
    pthread_mutex_lock(&queue->lock);
    while (!queue->closing) {
        if (queue->started == queue->added) {
            pthread_cond_wait(&queue->addition, &queue->lock);
            continue;
        }
        Place *place = &queue->places[queue->started++ % queue->capacity];
        pthread_mutex_unlock(&queue->lock);
        /* The very first trial always scores something, so that there is an answer. */
        if (!place->trial->number || !search_interrupted(queue->search))
            workbench_run(workbench, place->trial);
        pthread_mutex_lock(&queue->lock);
        place->ended = true;
        pthread_cond_signal(&queue->ending);
    }
    pthread_mutex_unlock(&queue->lock);
    workbench_free(workbench);
    return NULL;
}

TrialQueue *trial_queue_new(const Setup *setup, Search *search, uint32_t jobs)
{
    uint32_t capacity = jobs * TRIALS_PER_THREAD;
    TrialQueue *queue = g_malloc0(sizeof *queue + capacity * sizeof *queue->places);
    *queue = (TrialQueue){setup,
                          search,
                          workbench_new(setup),
                          g_ptr_array_new(),
                          PTHREAD_MUTEX_INITIALIZER,
                          PTHREAD_COND_INITIALIZER,
                          PTHREAD_COND_INITIALIZER,
                          .capacity = capacity};
    /* Where the system grants fewer threads, or none, those that there are do it all. */
    for (GThread *thread; jobs > 1 && queue->threads->len < jobs &&
                          (thread = g_thread_try_new("trials", run_ahead, queue, NULL));)
        g_ptr_array_add(queue->threads, thread);
    return queue;
}

void trial_queue_free(TrialQueue *queue)
{
    trial_queue_cancel(queue);
    pthread_mutex_lock(&queue->lock);
    queue->closing = true;
    pthread_cond_broadcast(&queue->addition);
    pthread_mutex_unlock(&queue->lock);
    for (uint32_t i = 0; i < queue->threads->len; i++)
        g_thread_join(queue->threads->pdata[i]);
    g_ptr_array_unref(queue->threads);
    workbench_free(queue->own);
    g_free(queue);
}

void trial_free(TableTrial *trial)
{
    machine_free(trial->machine);
    g_free(trial);
}

uint32_t trial_queue_length(const TrialQueue *queue)
{
    return (uint32_t)(queue->added - queue->taken);
}

bool trial_queue_has_room(const TrialQueue *queue)
{
    return trial_queue_length(queue) < MAX(1, queue->threads->len * TRIALS_PER_THREAD);
}

static uint64_t budget_left(const TrialQueue *queue)
{
    return search_allowance(queue->search, INT64_MAX);
}

void trial_queue_add(TrialQueue *queue, uint64_t number, uint32_t states)
{
    TableTrial *trial = g_new0(TableTrial, 1);
    trial->number = number;
    trial->states = states;
    trial->search = queue->search;
    trial->budget = budget_left(queue);
    pthread_mutex_lock(&queue->lock);
    queue->places[queue->added++ % queue->capacity] = (Place){trial};
    pthread_cond_signal(&queue->addition);
    pthread_mutex_unlock(&queue->lock);
}

/* Waits until no thread has it in hand. */
static TableTrial *remove_oldest(TrialQueue *queue)
{
    const Place *place = &queue->places[queue->taken++ % queue->capacity];
    pthread_mutex_lock(&queue->lock);
    while (queue->threads->len && !place->ended)
        pthread_cond_wait(&queue->ending, &queue->lock);
    pthread_mutex_unlock(&queue->lock);
    return place->trial;
}

static void limit_budgets(TrialQueue *queue, uint64_t budget)
{
    for (uint64_t i = queue->taken; i < queue->added; i++)
        queue->places[i % queue->capacity].trial->budget = budget;
}

TableTrial *trial_queue_take(TrialQueue *queue)
{
    uint64_t budget = budget_left(queue);
    limit_budgets(queue, budget);
    TableTrial *trial = remove_oldest(queue);
    /* A trial that ran ahead may have found its best after the point where the budget turned out to end. */
    if (!queue->threads->len || trial->best_found_at > budget) {
        trial_queue_cancel(queue);
        g_clear_pointer(&trial->machine, machine_free);
        trial->evaluations = 0;
        trial->live = true;
        workbench_run(queue->own, trial);
    } else {
        trial->evaluations = MIN(trial->evaluations, budget);
    }
    return trial;
}

void trial_queue_cancel(TrialQueue *queue)
{
    limit_budgets(queue, 0);
    while (trial_queue_length(queue))
        trial_free(remove_oldest(queue));
}
