#pragma once

#include "learn/search.h"

/* What one thread has spent on its turn. Work is a clock that reads the same on every processor: a unit is
 * one step of a comparison, about two nanoseconds. */
typedef struct {
    const Search *search;
    uint64_t allowance; /* of evaluations */
    /* The turn is called off once `*last_needed` falls below `turn`. Optional. */
    const atomic_uint *last_needed;
    uint32_t turn;

    uint64_t work, evaluations, next_reading;
    bool stopped;
} Effort;

enum { WORK_PER_LINK = 3, WORK_PER_FOLDED_PAIR = 4, WORK_BETWEEN_CLOCK_READINGS = 1 << 17 };

/* Asks to try `merges` more merges, and returns whether to go on. */
static inline bool effort_admit(Effort *effort, uint64_t merges)
{
    if (merges > effort->allowance - effort->evaluations) {
        effort->evaluations = effort->allowance;
        effort->stopped = true;
    } else {
        effort->evaluations += merges;
    }
    if (effort->work >= effort->next_reading) {
        effort->next_reading = effort->work + WORK_BETWEEN_CLOCK_READINGS;
        if (search_interrupted(effort->search) ||
            (effort->last_needed && *effort->last_needed < effort->turn))
            effort->stopped = true;
    }
    return !effort->stopped;
}
