#include "base/parallel.h"

#include <glib.h>
#include <stdatomic.h>

typedef struct {
    ParallelJob run;
    void *context;
    uint32_t items;
    atomic_uint next_item, next_worker;
} Loop;

static void *take_items(void *shared)
{
    Loop *loop = shared;
    uint32_t worker = atomic_fetch_add(&loop->next_worker, 1);
    for (uint32_t item; (item = atomic_fetch_add(&loop->next_item, 1)) < loop->items;)
        loop->run(item, worker, loop->context);
    return NULL;
}

void parallel_for(uint32_t jobs, uint32_t items, ParallelJob run, void *context)
{
    Loop loop = {run, context, items};
    g_autoptr(GPtrArray) helpers = g_ptr_array_new();
    for (uint32_t started = 1; started < MIN(jobs, items); started++) {
        /* Where the system grants no more threads, those that there are do it all. */
        GThread *helper = g_thread_try_new("parallel_for", take_items, &loop, NULL);
        if (!helper)
            break;
        g_ptr_array_add(helpers, helper);
    }
    take_items(&loop);
    for (uint32_t i = 0; i < helpers->len; i++)
        g_thread_join(helpers->pdata[i]);
}
