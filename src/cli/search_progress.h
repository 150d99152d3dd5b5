#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdint.h>

/* Keeps one line on a terminal up to date with the time spent and the best size so far. */
typedef struct {
    _Atomic uint32_t states; /* for the search to set; 0 while it has no answer */
    GAsyncQueue *end;
    GThread *thread;
} SearchProgress;

/* Does nothing unless standard error is a terminal. */
void search_progress_begin(SearchProgress *progress);
void search_progress_end(SearchProgress *progress);
