#pragma once

#include "experiment/run/survey.h"

/* What `bench run` says on standard error while it works: a bar on a terminal, plain lines elsewhere. */
typedef struct {
    const Plan *plan;
    uint64_t total, done, failed;
    uint64_t outside_timeouts; /* a verdict on that program, and no fault */
    double started, shown;
    bool on_terminal;
} RunProgress;

RunProgress run_progress_begin(const Plan *plan, uint64_t total);
/* A RunOptions' `observe`, with the progress as its context. */
void run_progress_observe(const Job *job, const RunRecord *run, void *context);
void run_progress_erase(const RunProgress *progress);
void run_progress_end(const RunProgress *progress);

/* What is reused, what will run and why, and how long that can take on this many cores. */
GString *describe_survey(const Plan *plan, const Survey *survey, uint64_t cores);
