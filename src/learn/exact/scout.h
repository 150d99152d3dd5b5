#pragma once

#include "learn/method.h"

/* Lowers the upper bound by ever longer runs of `evolve`, fitted in between the turns of the proof. Finding
 * a smallest machine by exhaustion costs several times as much as refuting one state fewer. */
typedef struct {
    uint32_t runs;
    uint64_t evaluations; /* that the last run was allowed */
    uint64_t due;         /* the proof's effort at which the next one starts */
    uint32_t states;      /* of the last run's answer */
    bool settled; /* it ended by itself, or agreed with the one before: its answer is likely the minimum */
} Scout;

bool scout_is_due(const Scout *scout, const Task *task, uint64_t effort);

/* Charges `search` for one run, which stops early at `goal` states, and offers the answer. Returns its states
 * if it is consistent, else NONE. The sample must be free of contradictions. */
uint32_t scout_run(Scout *scout, const Task *task, Search *search, uint32_t goal, uint64_t effort);
