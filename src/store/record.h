#pragma once

#include "learn/search.h"
#include "store/store.h"

typedef enum {
    RUN_OK,     /* the method ended with a consistent machine */
    RUN_BUDGET, /* the budget ended first; the best answer so far is graded */
    RUN_WRONG,  /* the method ended by itself, with no machine or an inconsistent one */
    /* Failures, which are charged their whole budget. */
    RUN_TIMEOUT, /* it had to be killed */
    RUN_CRASHED,
    RUN_MEMORY,
    RUN_UNREADABLE,
    RUN_FAILED, /* the method gave an error */
} RunStatus;

/* "ok", "budget", "wrong", "timeout", "crashed", "memory", "unreadable", "failed", then NULL. */
const char *run_status_name(size_t status);
RunStatus run_status_named(const char *name);

/* In any number of a run: it does not apply, or is not known. Stored as NULL. */
enum { NOT_APPLICABLE = -1 };

typedef struct {
    int solved, compact, equivalent;
    double accuracy, step_accuracy;
    double sensitivity, specificity, bcr; /* of DFAs */
} Grades;

/* When a run first held an answer of some grade. */
typedef struct {
    double seconds;
    int64_t evaluations;
} Milestone;

/* The numbers that a run yields. */
typedef struct {
    RunStatus status;
    Grades grades;
    Milestone solved_at, compact_at; /* not applicable unless the final answer has the grade */
    double baseline;
    double coverage;        /* the share of the target's transitions that the sample takes */
    int64_t sample_outputs; /* distinct ones */
    int64_t states, errors, lower_bound, rounds, evaluations, sequences, length;
    double seconds, wall_seconds, cpu_seconds;
} Measures;

typedef struct {
    int64_t cell;
    uint32_t number, repeat; /* from 1 */
    int64_t method;
} RunKey;

typedef struct {
    RunKey key;
    int64_t seed, conditions;
    Measures measures;
    const char *machine, *message, *output, *commit; /* or NULL */
    const Progress *progress;
    size_t progress_points;
} RunRecord;

/* What a run's times depend on. The texts are interned. */
typedef struct {
    int64_t id;
    const char *host, *processor, *build;
    uint32_t cores, jobs;
} Conditions;

bool store_add_conditions(Store *store, const Conditions *conditions, GError **error);

/* Adds a run to the open transaction. An earlier row with its key is kept as superseded. */
bool store_add_run(Store *store, const RunRecord *run, GError **error);

/* What deciding on a run needs to know of its row. */
typedef struct {
    int64_t method, conditions, finished;
    bool failed;
} StoredRun;

bool store_has_runs(Store *store, int64_t cell, bool *has_runs, GError **error);

/* Visits the rows of every method for the key's cell, number and repeat. */
bool store_visit_round(Store *store, const RunKey *key, void (*visit)(const StoredRun *run, void *context),
                       void *context, GError **error);

/* Whether a row that a later one replaced was timed under these conditions. */
bool store_has_earlier_timing(Store *store, const RunKey *key, int64_t conditions, bool *found,
                              GError **error);
