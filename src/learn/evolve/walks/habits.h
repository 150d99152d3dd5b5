#pragma once

#include "automata/machine.h"
#include "base/bits.h"

/* A code for where transitions lead, which learns a machine's habits as it goes. States are numbered as they
 * are first reached, and those first ways form a tree. A target is new, or parallel to an earlier transition,
 * or so many steps away in the tree. Among its kind, one that much leads to is likelier (Polya's urn). */
typedef struct Habits Habits;

/* State 0 is there from the start. `tables` must outlive the result. */
Habits *habits_new(const BitTables *tables, uint32_t most_states);
void habits_free(Habits *habits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Habits, habits_free)
void habits_reset(Habits *habits);

/* Turns to a transition from `source`, which the next two functions are about. The next free number stands
 * for a new state. */
void habits_survey(Habits *habits, uint32_t source);
Bits habits_cost(const Habits *habits, uint32_t target);
/* Returns its cost. */
Bits habits_note(Habits *habits, uint32_t target);
/* Takes back the last note. */
void habits_undo(Habits *habits);

/* Starts anew, and notes all of a machine that is numbered breadth first. Returns what that costs. */
Bits habits_of_machine(Habits *habits, const Machine *machine);
