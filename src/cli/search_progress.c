#include "cli/search_progress.h"

#include "base/clock.h"

#include <unistd.h>

#define ERASE_LINE "\r\033[K"

static gpointer show(gpointer data)
{
    SearchProgress *progress = data;
    double started = clock_wall_seconds();
    while (!g_async_queue_timeout_pop(progress->end, G_USEC_PER_SEC)) {
        uint32_t states = progress->states;
        g_printerr(ERASE_LINE "searching for %.0f s", clock_wall_seconds() - started);
        if (states)
            g_printerr("; the best so far has %u states", states);
    }
    g_printerr(ERASE_LINE);
    return NULL;
}

void search_progress_begin(SearchProgress *progress)
{
    if (!isatty(STDERR_FILENO))
        return;
    progress->end = g_async_queue_new();
    progress->thread = g_thread_new("progress", show, progress);
}

void search_progress_end(SearchProgress *progress)
{
    if (!progress->thread)
        return;
    g_async_queue_push(progress->end, progress);
    g_thread_join(progress->thread);
    g_async_queue_unref(progress->end);
}
