#pragma once

#include "automata/restarting/instruction_index.h"

/* The search of all computations, for the words on which an automaton has a choice. It visits each word that
 * reductions reach once, and scans it once for all states together. */

typedef enum { VERDICT_REJECT = REJECT, VERDICT_ACCEPT = ACCEPT, VERDICT_UNDECIDED } Verdict;

/* A search that would pass one of these leaves the word undecided. The automaton may set other steps. */
enum { SEARCH_STEPS = 10000000, SEARCH_MEMORY_BYTES = 64 << 20, SEARCH_COPIED_BYTES = 1 << 30 };

/* A cycle or tail: the word that it starts on, and the configuration in which it restarts or halts. */
typedef struct {
    Word word;
    uint32_t position, state;
    uint32_t instruction; /* NONE for the state's default */
} Phase;

typedef struct Computations Computations;

Computations *computations_new(void);
void computations_free(Computations *computations);

/* Searches skip the words that earlier ones have rejected. So call this before one with another automaton,
 * and before one whose phases are wanted. */
void computations_forget(Computations *computations);

Verdict computations_search(Computations *computations, const RestartingAutomaton *automaton,
                            const InstructionIndex *index, Word word);

/* After a search: the Phases of the accepting computation, else of one that rejects, or none if it left the
 * word undecided. Valid until the next search. */
const GArray *computations_phases(Computations *computations);

/* Whether one cycle can turn `word` into `result`. */
Verdict computations_reduce(Computations *computations, const RestartingAutomaton *automaton,
                            const InstructionIndex *index, Word word, Word result);
