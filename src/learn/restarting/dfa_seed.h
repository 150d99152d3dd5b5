#pragma once

#include "automata/restarting/requirements.h"
#include "learn/search.h"

/* An automaton without lookahead, by evidence-driven state merging on the shortest words of `all` and on
 * those of `chosen`. NULL if it would need over `most_states`, or the search ends first. */
RestartingAutomaton *dfa_seed(const Requirements *all, const Requirements *chosen, uint32_t most_states,
                              bool changes_defaults, Search *search);
