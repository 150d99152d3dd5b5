#pragma once

#include "automata/restarting/automaton.h"
#include "formats/restarting/spelling.h"

/* The pieces of an automaton's text that pictures and explanations quote. */

void append_state(GString *out, const RestartingAutomaton *automaton, uint32_t state);

/* "q0 abb -> restart b" */
void append_instruction(GString *out, const RestartingAutomaton *automaton, const Spelling *spelling,
                        const Instruction *instruction);

/* "default: q0 -> move q0" */
void append_default(GString *out, const RestartingAutomaton *automaton, uint32_t state);
