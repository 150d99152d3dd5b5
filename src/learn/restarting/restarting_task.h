#pragma once

#include "automata/restarting/requirements.h"
#include "learn/method.h"

/* The rows that every method for restarting automata has. */
/* clang-format off */
#define BOUND_PARAMETERS \
    {"states", PARAMETER_INTEGER, "auto", "most states, with the two halting ones; auto: the problem's bound", \
     1 + HALTING_STATES, MAX_RESTARTING_STATES}, \
    {"lookahead", PARAMETER_INTEGER, "auto", "most symbols of lookahead; auto: the problem's bound", \
     0, MAX_LOOKAHEAD}, \
    {"instructions", PARAMETER_INTEGER, "auto", "most instructions and changed defaults; auto: the problem's bound", \
     1, 1000}
/* clang-format on */

/* The requirements' bounds, replaced by those that the settings give. Nothing lifts `task->max_states`. */
Bounds task_bounds(const Task *task);

/* Counts a word about to be judged into `letters`, and every few thousand asks whether the search is
 * interrupted. */
static inline bool task_interrupted(const Search *search, Word word, uint64_t *letters)
{
    if ((*letters += word.length + 1) < 4096)
        return false;
    *letters = 0;
    return search_interrupted(search);
}

/* Hands the search a copy of the automaton, with the simulator's own limit on steps. Returns whether to go
 * on. */
bool task_offer(Search *search, const RestartingAutomaton *automaton, uint32_t unmet);
