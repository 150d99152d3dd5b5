#pragma once

#include "experiment/run/survey.h"

/* A submission lives in a folder beside the main database. It holds a copy of this program, of the plan and
 * of the list of finished runs, so that later edits cannot reach tasks that still wait and no task touches
 * the main database. Each task adds its own database and log. */

/* Fails while an earlier submission is still in Slurm's queue, or holds a task's database. Otherwise merges
 * and removes what its tasks left. */
bool slurm_collect(Store *store, GError **error);

typedef struct {
    char *array_job, *merge_job, *folder;
    uint32_t tasks;
} Submission;

void submission_clear(Submission *submission);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Submission, submission_clear)

uint32_t slurm_tasks(const Plan *plan, const Survey *survey);

/* Submits an array of shards with `jobs` cores each, and a job that merges and reports when they have ended.
 * `options`, NULL-terminated, are added to each task's `bench run`. */
bool slurm_submit(const Plan *plan, const Survey *survey, const char *database, uint32_t jobs,
                  const char *const *options, Submission *submission, GError **error);
