#pragma once

#include "plan/plan.h"
#include "store/store.h"

/* One run as the view `results` shows it. */
typedef struct {
    int64_t plan;
    Job job;
    char **facts;  /* names and values in turn, without those that are NULL */
    char *machine; /* or NULL */
} FoundRun;

void found_run_clear(FoundRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FoundRun, found_run_clear)

/* Looks in the latest plan that has the run. */
bool store_find_run(Store *store, int64_t id, FoundRun *run, GError **error);

/* The value of a fact, or NULL. */
const char *found_run_fact(const FoundRun *run, const char *name);

/* Calls `visit` with a line of headings, then with one for each run of the latest plans: tab-separated. */
bool store_list_runs(Store *store, void (*visit)(const char *line), GError **error);
