#pragma once

#include "learn/search.h"

/* Counts candidates that take anything from nanoseconds to milliseconds, and says when to stop. Work is a
 * clock that reads the same on every processor, and the real one is read only as that advances. */
typedef struct {
    Search *search;
    bool charges;  /* the search, and keeps to its budget; otherwise any thread may use the meter */
    bool rationed; /* whether it stops at `allowance` evaluations */
    uint64_t allowance;
    uint64_t most_work; /* 0 for no limit */
    /* Optional: of jobs that race, this one is called off once `*last_needed` falls below `job`. */
    const atomic_uint *last_needed;
    uint32_t job;

    uint64_t work, evaluations, charged, next_reading;
    bool stopped;
} Meter;

/* Charges what is pending and reads the clock. Returns whether to go on. Call it once more at the end. */
bool meter_settle(Meter *meter);

/* A search of its own for a part of the work, within the limits of this one and `evaluations` (0 for no more
 * limit). The caller charges the meter for it. */
Search *meter_errand(const Meter *meter, uint64_t evaluations, uint32_t goal_states,
                     uint64_t tolerated_errors);

/* Asks to score `candidates` more, and returns whether to go on. */
static inline bool meter_spend(Meter *meter, uint64_t candidates)
{
    if (G_UNLIKELY(meter->work >= meter->next_reading))
        meter_settle(meter);
    if (G_UNLIKELY(meter->stopped))
        return false;
    meter->stopped = meter->rationed && candidates > meter->allowance - meter->evaluations;
    meter->evaluations = meter->stopped ? meter->allowance : meter->evaluations + candidates;
    return !meter->stopped;
}

/* The same for one candidate, given a running count of work such as a fold's. */
static inline bool meter_admit(Meter *meter, uint64_t work)
{
    meter->work = work;
    return meter_spend(meter, 1);
}
