#pragma once

#include "learn/evolve/beam/endings.h"
#include "learn/meter.h"

enum { WIDEST_CORE_SEARCH = 1 << 20 };

typedef struct {
    const Endings *endings;
    const BitTables *tables;
    uint32_t states; /* a guess at the target's */
    uint32_t width;
    uint32_t threads; /* their number changes neither the result nor the meter */
} CorePlan;

/* On a thin sample of words the first merges have little evidence, and decide all the rest. This is a beam
 * search for the most probable set of them. Returns a partial machine without outputs, for another search to
 * finish, and whether it saves far more than luck could. */
Machine *core_search(const CorePlan *plan, bool *ample, Meter *meter);

/* About what it takes for each unit of width. */
uint64_t core_search_lane_work(const Endings *endings);
