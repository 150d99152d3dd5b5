#pragma once

#include "automata/restarting/automaton.h"

/* Which of two automata that meet the requirements is to be preferred: the one of lower cost, then of lower
 * risk. */

/* Instructions, defaults that are not the standard one, and states after the first. */
uint32_t automaton_size(const RestartingAutomaton *automaton);

/* Roughly the symbols needed to write an automaton down. A longer window must earn its place, since it can
 * learn short words by heart. */
static inline uint64_t description_cost(uint32_t size, uint32_t lookahead)
{
    return (uint64_t)size * (lookahead + 3);
}

/* Counts the ends of restart windows that hold a sentinel or that change. Restarts that work anywhere in a
 * word, and leave their first and last symbols beside their neighbours, are most often right on longer words.
 */
uint32_t generalisation_risk(const RestartingAutomaton *automaton);
