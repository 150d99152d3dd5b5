#include "learn/restarting/parsimony.h"

uint32_t automaton_size(const RestartingAutomaton *automaton)
{
    return restarting_instructions(automaton) + automaton->states - 1;
}

uint32_t generalisation_risk(const RestartingAutomaton *automaton)
{
    uint32_t risk = 0;
    for (const Instruction *i = automaton->instructions; i < automaton->instructions + automaton->count;
         i++) {
        if (i->action != ACTION_RESTART)
            continue;
        uint8_t first = window_at(i->window, 0), last = window_last(i->window);
        risk += first == LEFT_END || first != window_at(i->replacement, 0);
        risk += last == RIGHT_END || last != window_last(i->replacement);
    }
    return risk;
}
