#pragma once

#include "experiment/problems/problem.h"
#include "plan/plan.h"

/* The parent's end of a process that does runs, one after another in the order given. */
typedef struct Worker Worker;

enum { WORKER_MAX_QUEUE = 256 };

typedef struct {
    double hang_seconds;
    uint64_t memory_bytes;
} WorkerLimits;

/* Receives each finished or failed run. The record is valid during the call. */
typedef bool (*RunHandler)(const Job *job, const RunRecord *run, void *context, GError **error);

/* The process starts with the first job, and again after each that ends it. */
Worker *worker_new(const Plan *plan, const WorkerLimits *limits);
/* Starts what `worker_free` waits for, so that many can end side by side. */
void worker_dismiss(Worker *worker);
/* Kills the process with all its descendants, and forgets its jobs. */
void worker_free(Worker *worker);

/* Jobs that were added and whose runs have not been handed over. */
uint32_t worker_queued(const Worker *worker);
void worker_add(Worker *worker, const Job *job);
/* Passes on what was added. */
bool worker_send(Worker *worker, GError **error);

/* Readable when there is something to receive; -1 without a process. */
int worker_descriptor(const Worker *worker);

/* Hands over the runs that have arrived, without waiting. Fails when an instance cannot be drawn. */
bool worker_receive(Worker *worker, RunHandler handle, void *context, GError **error);

/* Kills a run that is past a limit. Call it a few times a second, with the seconds since the last call that
 * were surely no suspension. */
void worker_watch(Worker *worker, double seconds);
