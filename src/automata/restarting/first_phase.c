#include "automata/restarting/first_phase.h"

enum { MOST_CELLS = 1 << 16 };

/* Rows are numbered by their state, then by the lookahead as digits: 0 before the tape, else the symbol. */
static uint32_t digit_base(const RestartingAutomaton *automaton)
{
    return FIRST_LETTER + automaton->alphabet->size;
}

uint64_t first_phase_size(const RestartingAutomaton *automaton)
{
    uint64_t size = (uint64_t)automaton->states * (automaton->alphabet->size + 1);
    for (uint32_t i = 0; i < automaton->lookahead && size <= MOST_CELLS; i++)
        size *= digit_base(automaton);
    return size <= MOST_CELLS ? size : UINT64_MAX;
}

typedef struct {
    uint32_t state; /* or the action that ended the phase */
    Window lookahead;
} Row;

static Row read_symbol(const RestartingAutomaton *automaton, const InstructionIndex *index, Row row,
                       Window symbol)
{
    Window window = row.lookahead | symbol << 8 * automaton->lookahead;
    if (!window_at(window, 0))
        return (Row){row.state, window >> 8};
    uint32_t at = instruction_index_find(index, row.state, window);
    uint32_t action = at == NONE                               ? automaton->defaults[row.state]
                      : index->entries[at].alternative == NONE ? index->entries[at].instruction.action
                                                               : ACTION_RESTART;
    return (Row){action < ACTION_ACCEPT && window == RIGHT_END ? ACTION_REJECT : action, window >> 8};
}

static uint32_t cell_for(const RestartingAutomaton *automaton, Row row)
{
    if (row.state >= ACTION_ACCEPT)
        return row.state;
    uint32_t number = row.state;
    for (uint32_t i = automaton->lookahead; i--;)
        number = number * digit_base(automaton) + window_at(row.lookahead, i);
    return number * (automaton->alphabet->size + 1);
}

void first_phase_build(FirstPhase *phase, const RestartingAutomaton *automaton, const InstructionIndex *index)
{
    const uint32_t letters = automaton->alphabet->size, size = first_phase_size(automaton);
    phase->cells = g_renew(uint32_t, phase->cells, size);
    phase->letters = letters;
    phase->start = cell_for(automaton, read_symbol(automaton, index, (Row){0}, LEFT_END));
    for (uint32_t first = 0; first < size; first += letters + 1) {
        Row row = {first / (letters + 1)};
        for (uint32_t i = 0; i < automaton->lookahead; i++, row.state /= digit_base(automaton))
            row.lookahead |= (Window)(row.state % digit_base(automaton)) << 8 * i;
        for (uint32_t letter = 0; letter < letters; letter++)
            phase->cells[first + letter] =
                cell_for(automaton, read_symbol(automaton, index, row, FIRST_LETTER + letter));
        for (Window symbol = RIGHT_END; row.state < ACTION_ACCEPT; symbol = 0)
            row = read_symbol(automaton, index, row, symbol);
        phase->cells[first + letters] = row.state;
    }
}
