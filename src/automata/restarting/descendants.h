#pragma once

#include "automata/restarting/instruction_index.h"

/* Deletions that do not disturb each other can be made in any order, so a word may have exponentially many
 * descendants. This looks at all of them at once, and at some words besides. */

/* True only if no computation accepts the word. False proves nothing, and is also the answer if the word has
 * over 126 letters, if a restart rewrites, or if the work passes a fixed budget. */
bool descendants_all_rejected(const RestartingAutomaton *automaton, const InstructionIndex *index, Word word);
