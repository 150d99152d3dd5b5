#pragma once

#include "plan/plan.h"
#include "store/record.h"

/* A stored plan and the numbers of its finished runs, in memory. The functions need an `error` that is not
 * NULL. */

typedef struct {
    int64_t detail, evaluations, errors;
    double seconds, accuracy, step_accuracy, sensitivity, specificity, bcr;
    /* Only if the final answer has the grade. Where schema 1 did not say: when the run ended. */
    Milestone solved_at, compact_at;
    Milestone cost; /* set by reports: until it `succeeded`, or else to its end */
    int32_t states;
    uint32_t method, conditions; /* positions in the plan, and in the results */
    int8_t status, solved, compact, equivalent;
    bool succeeded;
} RunResult;

/* One repeat on one instance, with the runs of those methods that have finished it. */
typedef struct {
    uint32_t cell, number, repeat;
    uint32_t target; /* from 0, the same for all instances of a target */
    uint32_t first_run, runs;
    uint32_t first_superseded, superseded; /* the newest first */
    double baseline, coverage;
    int32_t sample_outputs;
    uint32_t sequences, length; /* of a sample file: how many, and the longest */
} Bout;

typedef struct {
    Store *store;
    GPtrArray *plans;        /* all that the database holds, the most recently used first */
    Plan *plan;              /* one of them, with its cells */
    const char *other_build; /* how this build changes the plan of the experiment file, or NULL */
    GArray *conditions;
    GArray *bouts, *runs, *superseded; /* bouts by cell, number and repeat */
    uint32_t targets;
    bool has_languages;    /* the answers are restarting automata, and some run has taken a language's test */
    bool lacks_milestones; /* some run went on after it was solved, and schema 1 did not say when that was */
} Results;

/* Each may be NULL. A plan is given by its name or as "previous". */
typedef struct {
    const char *experiment; /* by default the one that ran last */
    const char *plan;       /* by default the experiment's latest */
    const char *against;    /* another plan, whose changed methods join as LABEL@PLAN */
    const Plan *of_file;    /* without `plan`: the stored one must be this, and takes its plots and tables */
} PlanChoice;

/* The results show one moment of the database, and keep it open. */
Results *results_read(const char *path, const PlanChoice *choice, GError **error);
void results_free(Results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Results, results_free)

bool results_plan_is_latest(const Results *results);

/* Appends a run's improvements to an array of Progress. */
bool results_read_progress(const Results *results, const RunResult *run, GArray *progress, GError **error);

/* For results.c: fills in the conditions, bouts and runs of the cells and methods that are there. */
bool results_read_runs(Results *results, GError **error);
