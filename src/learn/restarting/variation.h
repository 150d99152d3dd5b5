#pragma once

#include "automata/restarting/automaton.h"
#include "base/random.h"

/* Changes to an automaton that look at no example. They leave a state and a window with at most one move. */

/* Replaces all instructions for the same state and window. One that the default makes needless is left out.
 */
void set_instruction(RestartingAutomaton *automaton, Instruction instruction);

void drop_instruction(RestartingAutomaton *automaton, Random *random);

/* A state for a move to lead to. Sometimes, while there are fewer than `most_states`, it is a new one: blank,
 * a copy of `usual`, or one that leads on to `usual`. */
uint32_t choose_state(RestartingAutomaton *automaton, uint32_t usual, uint32_t most_states, Random *random);

/* Gives a state another default. */
void change_default(RestartingAutomaton *automaton, uint32_t most_states, Random *random);

/* Joins two states. */
void merge_states(RestartingAutomaton *automaton, Random *random);

/* Takes over some instructions and defaults of an automaton with the same lookahead. */
void cross_with(RestartingAutomaton *automaton, const RestartingAutomaton *donor, Random *random);
