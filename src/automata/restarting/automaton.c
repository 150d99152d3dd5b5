#include "automata/restarting/automaton.h"

#include <stdlib.h>

static void reserve(RestartingAutomaton *automaton, uint32_t states, uint32_t instructions)
{
    if (states > automaton->state_capacity) {
        automaton->state_capacity = 2 * states;
        automaton->defaults = g_renew(uint32_t, automaton->defaults, automaton->state_capacity);
    }
    if (instructions >= automaton->capacity) {
        automaton->capacity = 2 * instructions + 4;
        automaton->instructions = g_renew(Instruction, automaton->instructions, automaton->capacity);
    }
}

RestartingAutomaton *restarting_new(const Alphabet *alphabet, uint32_t lookahead)
{
    RestartingAutomaton *automaton = g_new0(RestartingAutomaton, 1);
    automaton->alphabet = alphabet_ref(alphabet);
    automaton->lookahead = lookahead;
    restarting_add_state(automaton);
    return automaton;
}

RestartingAutomaton *restarting_copy(const RestartingAutomaton *automaton)
{
    RestartingAutomaton *copy = restarting_new(automaton->alphabet, automaton->lookahead);
    restarting_assign(copy, automaton);
    return copy;
}

void restarting_assign(RestartingAutomaton *to, const RestartingAutomaton *from)
{
    reserve(to, from->states, from->count);
    to->lookahead = from->lookahead;
    to->step_limit = from->step_limit;
    to->states = from->states;
    to->count = from->count;
    memcpy(to->defaults, from->defaults, from->states * sizeof *from->defaults);
    memcpy(to->instructions, from->instructions, from->count * sizeof *from->instructions);
}

void restarting_free(RestartingAutomaton *automaton)
{
    if (!automaton)
        return;
    alphabet_unref(automaton->alphabet);
    g_free(automaton->defaults);
    g_free(automaton->instructions);
    g_strfreev(automaton->names);
    g_free(automaton);
}

uint32_t restarting_add_state(RestartingAutomaton *automaton)
{
    reserve(automaton, automaton->states + 1, automaton->count);
    automaton->defaults[automaton->states] = automaton->states;
    return automaton->states++;
}

void restarting_add(RestartingAutomaton *automaton, Instruction instruction)
{
    reserve(automaton, automaton->states, automaton->count + 1);
    automaton->instructions[automaton->count++] = instruction;
}

void restarting_remove(RestartingAutomaton *automaton, uint32_t index)
{
    automaton->instructions[index] = automaton->instructions[--automaton->count];
}

/* Sets `number` to 0 for the reachable states, and NONE for the others. */
static void mark_reachable(const RestartingAutomaton *automaton, uint32_t *number)
{
    const uint32_t states = automaton->states;
    g_autofree uint32_t *queue = g_new(uint32_t, 2 * states + automaton->count);
    uint32_t *last_of = queue + states, *earlier = last_of + states; /* a list of each state's instructions */
    for (uint32_t state = 0; state < states; state++)
        number[state] = last_of[state] = NONE;
    for (uint32_t i = 0; i < automaton->count; i++) {
        earlier[i] = last_of[automaton->instructions[i].state];
        last_of[automaton->instructions[i].state] = i;
    }
    queue[0] = number[0] = 0;
    for (uint32_t head = 0, tail = 1; head < tail; head++)
        for (uint32_t i = last_of[queue[head]];; i = earlier[i]) {
            uint32_t action =
                i == NONE ? automaton->defaults[queue[head]] : automaton->instructions[i].action;
            if (action < ACTION_ACCEPT && number[action] == NONE)
                number[queue[tail++] = action] = 0;
            if (i == NONE)
                break;
        }
}

static uint32_t renumbered(const uint32_t *number, uint32_t action)
{
    return action < ACTION_ACCEPT ? number[action] : action;
}

void restarting_trim(RestartingAutomaton *automaton)
{
    g_clear_pointer(&automaton->names, g_strfreev);
    if (automaton->states == 1)
        return;
    g_autofree uint32_t *number = g_new(uint32_t, automaton->states);
    mark_reachable(automaton, number);
    uint32_t states = 0, count = 0;
    for (uint32_t state = 0; state < automaton->states; state++)
        if (number[state] != NONE)
            number[state] = states++;
    for (uint32_t state = 0; state < automaton->states; state++)
        if (number[state] != NONE)
            automaton->defaults[number[state]] = renumbered(number, automaton->defaults[state]);
    for (uint32_t i = 0; i < automaton->count; i++) {
        Instruction instruction = automaton->instructions[i];
        if ((instruction.state = number[instruction.state]) == NONE)
            continue;
        instruction.action = renumbered(number, instruction.action);
        automaton->instructions[count++] = instruction;
    }
    automaton->states = states;
    automaton->count = count;
}

static int compare_instructions(const void *first, const void *second)
{
    const Instruction *a = first, *b = second;
    /* Swapping the bytes orders windows as they are read, from the left. */
    const uint64_t keys[][2] = {{a->state, b->state},
                                {GUINT64_SWAP_LE_BE(a->window), GUINT64_SWAP_LE_BE(b->window)},
                                {a->action, b->action},
                                {a->replacement, b->replacement}};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

void restarting_sort(RestartingAutomaton *automaton)
{
    Instruction *all = automaton->instructions;
    qsort(all, automaton->count, sizeof *all, compare_instructions);
    uint32_t count = 0;
    for (uint32_t i = 0; i < automaton->count; i++)
        if (!count || compare_instructions(&all[count - 1], &all[i]) != 0)
            all[count++] = all[i];
    automaton->count = count;
}

static bool starts_at_left(Window window)
{
    return window_at(window, 0) == LEFT_END;
}

static bool ends_at_right(Window window)
{
    return window_last(window) == RIGHT_END;
}

static bool has_inner_sentinel(Window window)
{
    uint32_t letters = (uint32_t)__builtin_popcount(window_letter_positions(window));
    return letters + starts_at_left(window) + ends_at_right(window) != window_length(window);
}

const char *instruction_fault(const Instruction *instruction, uint32_t lookahead)
{
    Window window = instruction->window, replacement = instruction->replacement;
    uint32_t length = window_length(window);
    if (has_inner_sentinel(window) || has_inner_sentinel(replacement))
        return "¢ can only stand first, and $ last";
    if (length > lookahead + 1 || (length <= lookahead && !ends_at_right(window)))
        return "a window has one symbol more than the lookahead, and fewer only if it ends in $";
    if (instruction->action < ACTION_ACCEPT && window == RIGHT_END)
        return "the head cannot move past $: accept or reject there";
    if (instruction->action != ACTION_RESTART)
        return NULL;
    if (starts_at_left(window) != starts_at_left(replacement) ||
        ends_at_right(window) != ends_at_right(replacement))
        return "a restart keeps the window's ¢ and $, and adds none";
    return window_length(replacement) < length ? NULL : "a restart must shorten the window";
}

bool restarting_is_deterministic(const RestartingAutomaton *automaton)
{
    g_autoptr(RestartingAutomaton) sorted = restarting_copy(automaton);
    restarting_sort(sorted);
    for (uint32_t i = 1; i < sorted->count; i++)
        if (instructions_compete(&sorted->instructions[i - 1], &sorted->instructions[i]))
            return false;
    return true;
}

bool restarting_rewrites(const RestartingAutomaton *automaton)
{
    for (uint32_t i = 0; i < automaton->count; i++)
        if (!window_is_subsequence(automaton->instructions[i].replacement, automaton->instructions[i].window))
            return true;
    return false;
}

uint32_t restarting_changed_defaults(const RestartingAutomaton *automaton)
{
    uint32_t changed = 0;
    for (uint32_t state = 0; state < automaton->states; state++)
        changed += automaton->defaults[state] != state;
    return changed;
}

uint32_t restarting_instructions(const RestartingAutomaton *automaton)
{
    return automaton->count + restarting_changed_defaults(automaton);
}

/* What a DFA's move becomes: a rejection if it is undefined, or leads into a rejecting sink. */
static uint32_t dfa_action(const Machine *dfa, uint32_t state, uint32_t input)
{
    uint32_t next = dfa->next[machine_transition(dfa, state, input)];
    if (next == NONE)
        return ACTION_REJECT;
    for (uint32_t onward = 0; onward < dfa->inputs->size; onward++) {
        uint32_t after = dfa->next[machine_transition(dfa, next, onward)];
        if (after != NONE && after != next)
            return next;
    }
    return dfa->output[next] == ACCEPT ? next : ACTION_REJECT;
}

RestartingAutomaton *restarting_from_dfa(const Machine *dfa, bool changes_defaults)
{
    g_autoptr(Machine) reachable = machine_reachable(dfa);
    RestartingAutomaton *automaton = restarting_new(dfa->inputs, 0);
    while (automaton->states < reachable->states)
        restarting_add_state(automaton);
    uint32_t inputs = dfa->inputs->size, actions[MAX_LETTERS];
    for (uint32_t state = 0; state < reachable->states; state++) {
        /* Rejecting by default pays once it saves instructions; in the first state ¢ would then need one. */
        uint32_t stays = state == 0, rejects = 0;
        for (uint32_t input = 0; input < inputs; input++) {
            actions[input] = dfa_action(reachable, state, input);
            stays += actions[input] == state;
            rejects += actions[input] == ACTION_REJECT;
        }
        if (changes_defaults && rejects > stays + 1) {
            automaton->defaults[state] = ACTION_REJECT;
            if (state == 0)
                restarting_add(automaton, (Instruction){.window = LEFT_END});
        }
        for (uint32_t input = 0; input < inputs; input++)
            if (actions[input] != automaton->defaults[state])
                restarting_add(automaton, (Instruction){FIRST_LETTER + input, 0, state, actions[input]});
        if (reachable->output[state] == ACCEPT)
            restarting_add(automaton, (Instruction){RIGHT_END, 0, state, ACTION_ACCEPT});
    }
    restarting_trim(automaton);
    return automaton;
}
