#pragma once

#include "automata/machine.h"

/* A DFA as the words that it accepts. It rejects what it cannot follow, and where a label is unknown. */

/* A complete DFA for the same words over `inputs`, which include its own. Its last state is a new sink. */
Machine *dfa_with_sink(const Machine *dfa, const Alphabet *inputs);

/* The smallest DFA for the same words. A complete one stays complete, so keeps its sink; any other loses the
 * states from which nothing is accepted. */
Machine *dfa_minimise(const Machine *dfa);

/* The same, but a complete one loses those states too. */
Machine *dfa_without_sink(const Machine *dfa);
