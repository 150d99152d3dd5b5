#include "learn/restarting/variation.h"

void set_instruction(RestartingAutomaton *automaton, Instruction instruction)
{
    for (uint32_t i = automaton->count; i--;)
        if (instructions_compete(&automaton->instructions[i], &instruction))
            restarting_remove(automaton, i);
    uint32_t by_default = automaton->defaults[instruction.state];
    if (instruction.window == RIGHT_END && by_default < ACTION_ACCEPT)
        by_default = ACTION_REJECT;
    if (instruction.action != by_default)
        restarting_add(automaton, instruction);
}

void drop_instruction(RestartingAutomaton *automaton, Random *random)
{
    if (automaton->count)
        restarting_remove(automaton, random_below(random, automaton->count));
}

static uint32_t split_state(RestartingAutomaton *automaton, uint32_t original)
{
    uint32_t copy = restarting_add_state(automaton);
    if (automaton->defaults[original] != original)
        automaton->defaults[copy] = automaton->defaults[original];
    for (uint32_t i = automaton->count; i--;) {
        Instruction instruction = automaton->instructions[i];
        if (instruction.state != original || window_at(instruction.window, 0) == LEFT_END)
            continue;
        instruction.state = copy;
        restarting_add(automaton, instruction);
    }
    return copy;
}

uint32_t choose_state(RestartingAutomaton *automaton, uint32_t usual, uint32_t most_states, Random *random)
{
    if (automaton->states >= most_states || random_below(random, automaton->states + 1) > 1)
        return random_below(random, automaton->states);
    uint32_t manner = random_below(random, 4);
    if (manner == 0)
        return split_state(automaton, usual);
    uint32_t state = restarting_add_state(automaton);
    if (manner == 1)
        automaton->defaults[state] = random_below(random, 2) ? usual : ACTION_REJECT;
    return state;
}

void change_default(RestartingAutomaton *automaton, uint32_t most_states, Random *random)
{
    uint32_t state = random_below(random, automaton->states), old = automaton->defaults[state],
             action = state;
    uint32_t choice = random_below(random, 6);
    if (choice < 2)
        action = choice ? ACTION_ACCEPT : ACTION_REJECT;
    else if (choice < 4 || old == state)
        action = choose_state(automaton, old < ACTION_ACCEPT ? old : state, most_states, random);
    automaton->defaults[state] = action;
    for (uint32_t i = automaton->count; i--;)
        if (automaton->instructions[i].state == state && automaton->instructions[i].action == action)
            restarting_remove(automaton, i);
}

void merge_states(RestartingAutomaton *automaton, Random *random)
{
    if (automaton->states < 2)
        return;
    uint32_t gone = 1 + random_below(random, automaton->states - 1), kept = random_below(random, gone);
    for (uint32_t state = 0; state < automaton->states; state++)
        if (automaton->defaults[state] == gone)
            automaton->defaults[state] = kept;
    for (uint32_t i = 0; i < automaton->count; i++)
        if (automaton->instructions[i].action == gone)
            automaton->instructions[i].action = kept;
    for (uint32_t i = 0; i < automaton->count; i++) {
        Instruction moved = automaton->instructions[i];
        if (moved.state != gone)
            continue;
        restarting_remove(automaton, i);
        moved.state = kept;
        set_instruction(automaton, moved);
        i = NONE; /* the order has changed, so start again */
    }
}

void cross_with(RestartingAutomaton *automaton, const RestartingAutomaton *donor, Random *random)
{
    for (uint32_t i = automaton->count; i--;)
        if (!random_below(random, 4))
            restarting_remove(automaton, i);
    while (automaton->states < donor->states)
        restarting_add_state(automaton);
    for (uint32_t state = 0; state < donor->states; state++)
        if (random_below(random, 2))
            automaton->defaults[state] = donor->defaults[state];
    for (uint32_t i = 0; i < donor->count; i++)
        if (random_below(random, 2))
            set_instruction(automaton, donor->instructions[i]);
}
