#pragma once

#include "automata/restarting/automaton.h"
#include "base/random.h"

/* The definition of a restarting automaton, followed to the letter: a depth-first search of all computations
 * on a tape that is a string. It is the oracle for the simulator, and the baseline for its speed. */
typedef struct Naive Naive;

Naive *naive_new(const RestartingAutomaton *automaton);
void naive_free(Naive *naive);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Naive, naive_free)

bool naive_accepts(Naive *naive, Word word);
/* Instructions carried out by the last call. */
uint64_t naive_steps(const Naive *naive);
/* Whether one cycle can turn `word` into `result`. */
bool naive_reduces(Naive *naive, Word word, Word result);

/* An R- or RW-automaton with up to three states and any defaults. */
RestartingAutomaton *random_restarting(const Alphabet *alphabet, bool deterministic, Random *random);
