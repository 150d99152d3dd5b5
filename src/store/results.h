#pragma once

#include "store/record.h"

/* A stored plan and the numbers of its finished runs, in memory. Settings and axes map text to text.
 * The functions need an `error` that is not NULL. */

typedef struct {
    int64_t id;
    char *name; /* how users call it: the first digits of its id */
    char *experiment, *date, *reference, *labels, *description, *plots;
    int64_t seed, repeats, runs, budget_evaluations; /* a budget of 0 is no limit */
    double budget_seconds;
    bool is_latest;
} StoredPlan;

typedef struct {
    int64_t id, fingerprint;
    char *label, *name;
    GHashTable *settings;
    GHashTable *axes; /* the settings that its entry varies */
    const StoredPlan *plan;
    uint32_t position; /* among the methods of the results */
} StoredMethod;

typedef struct {
    int64_t id;
    char *name, *sample_name;
    GHashTable *axes; /* with "source": random or file */
    uint32_t count;
    bool is_file;
} StoredCell;

typedef struct {
    char *host, *processor, *build;
    int cores, jobs;
} StoredConditions;

typedef struct {
    int64_t detail, evaluations;
    double seconds, accuracy;
    int32_t states;
    uint32_t method, conditions; /* positions in the results */
    int8_t status, solved, compact, equivalent;
} RunResult;

/* One repeat on one instance, with the runs of those methods that have finished it. */
typedef struct {
    uint32_t cell, number, repeat;
    uint32_t target; /* from 0, the same for all instances of a target */
    uint32_t first_run, runs;
    uint32_t first_superseded, superseded; /* the newest first */
    double baseline;
} Bout;

typedef struct {
    Store *store;
    GPtrArray *plans; /* all that the database holds, the most recently used first */
    const StoredPlan *plan;
    GPtrArray *methods, *cells, *conditions;
    GPtrArray *plots;                  /* a GHashTable for each entry of `plots:`; NULL without the section */
    GArray *bouts, *runs, *superseded; /* bouts by cell, number and repeat */
    uint32_t targets;
    bool has_languages; /* the answers are restarting automata, and some run has taken a language's test */
} Results;

/* Each may be NULL. A plan is given by its name or as "previous". */
typedef struct {
    const char *experiment; /* by default the one that ran last */
    const char *plan;       /* by default the experiment's latest */
    const char *against;    /* another plan, whose changed methods join as LABEL@PLAN */
} PlanChoice;

/* The results show one moment of the database, and keep it open. */
Results *results_read(const char *path, const PlanChoice *choice, GError **error);
void results_free(Results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Results, results_free)

/* Replaces the plots by those of a plan's JSON, or by none for NULL. */
bool results_set_plots(Results *results, const char *json, GError **error);

/* Appends a run's convergence log to an array of Progress. */
bool results_read_progress(const Results *results, const RunResult *run, GArray *progress, GError **error);

/* For results.c: fills in the conditions, bouts and runs of the cells and methods that are there. */
bool results_read_runs(Results *results, GError **error);
