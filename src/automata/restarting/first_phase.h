#pragma once

#include "automata/restarting/instruction_index.h"

/* An automaton's first phase as a finite automaton, which decides the words that need no restart with one
 * load for each letter. A row stands for a state and the lookahead read so far. It has a cell for each
 * letter, and a last one for the end of the word. Empty when zeroed. */
typedef struct {
    uint32_t *cells; /* where the next row starts, or an action that ends the phase */
    uint32_t start, letters;
} FirstPhase;

/* How many cells the table has, or UINT64_MAX if too many. */
uint64_t first_phase_size(const RestartingAutomaton *automaton);

void first_phase_build(FirstPhase *phase, const RestartingAutomaton *automaton,
                       const InstructionIndex *index);

/* ACTION_ACCEPT, ACTION_REJECT, or ACTION_RESTART if the phase restarts or meets a choice. */
static inline uint32_t first_phase_run(const FirstPhase *phase, Word word)
{
    size_t row = phase->start;
    for (uint32_t i = 0; i < word.length && row < ACTION_ACCEPT; i++)
        row = (phase->cells + (word.letters[i] - FIRST_LETTER))[row];
    return row < ACTION_ACCEPT ? phase->cells[row + phase->letters] : row;
}
