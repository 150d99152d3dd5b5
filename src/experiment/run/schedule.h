#pragma once

#include "plan/plan.h"
#include "store/record.h"

/* Which of a plan's runs to do. Zero means all that are missing. */
typedef struct {
    bool (*wanted)(const Plan *plan, const Job *job, void *context); /* optional */
    void *context;
    uint32_t shard, shards; /* from 1 */
    bool redo;              /* also those that are stored */
    bool retry;             /* also those that failed */
    int64_t since;          /* rows from then on, in microseconds since 1970, count as redone already; or 0 */
    uint64_t
        deal; /* another number deals the shards anew, so that what one lost task left is spread over many */
    Store *elsewhere; /* optional: what this holds counts as stored too */
} RunSelection;

typedef enum {
    NEED_NOTHING,
    NEED_NOTHING_FAILED, /* it is stored as a failure */
    NEED_FIRST_RUN,
    NEED_REDO,
    NEED_RETRY,
    NEED_TIMING, /* the reference, stored under other conditions than today's, which a rival meets */
    NEEDS,
} Need;

/* Walks through the selected runs, in memory that does not depend on their number. All cells advance
 * together, so that an unfinished experiment is a fair part of the whole, and on each instance the methods
 * take turns. */
typedef struct Schedule Schedule;

/* `store` may be NULL. `conditions` are those under which runs would be done; 0 when they are not known. */
Schedule *schedule_new(const Plan *plan, Store *store, const RunSelection *selection, int64_t conditions,
                       const atomic_int *signal);
void schedule_free(Schedule *schedule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Schedule, schedule_free)

/* Returns false at the end, after the signal, or with an error. */
bool schedule_next(Schedule *schedule, Job *job, Need *need, GError **error);
