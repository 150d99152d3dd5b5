#pragma once

#include "automata/restarting/computations.h"

/* Runs restarting automata on words, reusing its memory. A step is one instruction carried out, a default
 * too. A word that needs more steps than the automaton's limit is undecided. Without a limit, a computation
 * that meets no choice is always decided, in time linear in the word. */
typedef struct Simulator Simulator;

Simulator *simulator_new(void);
void simulator_free(Simulator *simulator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Simulator, simulator_free)

/* Borrows the automaton. Load it again after changing it. */
void simulator_load(Simulator *simulator, const RestartingAutomaton *automaton);

/* Whether some state and window of the loaded automaton have several instructions. */
bool simulator_may_search(const Simulator *simulator);

/* Here and below, words hold letters of the automaton's alphabet only. */
Verdict simulator_judge(Simulator *simulator, Word word);

/* ACCEPT if one cycle can turn `word` into `result`. */
Verdict simulator_reduces(Simulator *simulator, Word word, Word result);

/* The word's analysis by reduction: see `computations_phases`. Valid until the simulator's next use. */
const GArray *simulator_analyse(Simulator *simulator, Word word);
