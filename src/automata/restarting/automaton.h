#pragma once

#include "automata/machine.h"
#include "automata/restarting/window.h"

/* Every automaton has an accepting and a rejecting state, and sizes shown to users count them. */
enum { HALTING_STATES = 2, MAX_RESTARTING_STATES = 100000, MAX_INSTRUCTIONS = 1000000 };

/* An action is the number of the state to move right into, or one of these. */
enum { ACTION_ACCEPT = 1 << 30, ACTION_REJECT, ACTION_RESTART };

typedef struct {
    Window window;      /* lookahead + 1 symbols, fewer only if it ends in RIGHT_END */
    Window replacement; /* of a restart: shorter, with the same sentinels. Otherwise 0 */
    uint32_t state, action;
} Instruction;

/* An R- or RW-automaton, perhaps nondeterministic, that starts in state 0. */
typedef struct {
    Alphabet *alphabet;
    uint32_t lookahead;
    uint32_t states; /* without the halting ones */
    /* By state, the action taken when no instruction matches; never a restart. A move off RIGHT_END rejects.
     */
    uint32_t *defaults;
    Instruction *instructions;
    uint32_t count;
    uint64_t step_limit; /* for one word; 0 leaves it to the simulator */
    char **names;        /* by state, NULL-terminated; NULL stands for q0, q1, ... */
    uint32_t state_capacity, capacity;
} RestartingAutomaton;

/* One state and no instructions, so it rejects everything. */
RestartingAutomaton *restarting_new(const Alphabet *alphabet, uint32_t lookahead);
/* Copies leave out the names of states. */
RestartingAutomaton *restarting_copy(const RestartingAutomaton *automaton);
/* Makes `to`, which has the same alphabet, a copy of `from`. */
void restarting_assign(RestartingAutomaton *to, const RestartingAutomaton *from);
void restarting_free(RestartingAutomaton *automaton);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RestartingAutomaton, restarting_free)

/* Returns a new state whose default is the standard one: to move right and stay in it. */
uint32_t restarting_add_state(RestartingAutomaton *automaton);
void restarting_add(RestartingAutomaton *automaton, Instruction instruction);
/* The last instruction takes the place of the removed one. */
void restarting_remove(RestartingAutomaton *automaton, uint32_t index);

/* Drops unreachable states and their instructions, and the names of all states. */
void restarting_trim(RestartingAutomaton *automaton);
/* Sorts the instructions by state and window, and drops repeats. */
void restarting_sort(RestartingAutomaton *automaton);

static inline bool instructions_compete(const Instruction *a, const Instruction *b)
{
    return a->state == b->state && a->window == b->window;
}

/* Why the instruction is not one of an automaton with this lookahead, or NULL. */
const char *instruction_fault(const Instruction *instruction, uint32_t lookahead);

bool restarting_is_deterministic(const RestartingAutomaton *automaton);
/* Whether some restart does more than delete, which makes it an RW-automaton. */
bool restarting_rewrites(const RestartingAutomaton *automaton);
/* How many states have a default other than the standard one. */
uint32_t restarting_changed_defaults(const RestartingAutomaton *automaton);
/* What bounds limit and users are shown. The paper's defaults are fixed and free, so a changed one counts. */
uint32_t restarting_instructions(const RestartingAutomaton *automaton);

/* An automaton without lookahead for the language of a DFA of at most MAX_LETTERS inputs. */
RestartingAutomaton *restarting_from_dfa(const Machine *dfa, bool changes_defaults);
