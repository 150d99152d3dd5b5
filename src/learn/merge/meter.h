#pragma once

#include "learn/search.h"

/* Charges a search for candidates that take anything from nanoseconds to milliseconds. It reads the clock
 * by work done, and never passes a budget of evaluations. */
typedef struct {
    Search *search;
    bool charges; /* when false it only watches for interruptions, which any thread may do */
    bool stopped;
    uint64_t pending, allowed;
    uint64_t next_reading;
} Meter;

/* Charges what is pending and reads the clock. Returns whether to go on. Call it once more at the end. */
bool meter_settle(Meter *meter, uint64_t work);

/* Asks to score one candidate, given a running count of work such as a fold's. */
static inline bool meter_admit(Meter *meter, uint64_t work)
{
    if (G_UNLIKELY(meter->pending >= meter->allowed || work >= meter->next_reading) &&
        !meter_settle(meter, work))
        return false;
    meter->pending++;
    return true;
}
