#include "automata/dfa.h"

#include "automata/minimise.h"

Machine *dfa_with_sink(const Machine *dfa, const Alphabet *inputs)
{
    uint32_t sink = dfa->states;
    g_autofree uint32_t *own = alphabet_map(inputs, dfa->inputs);
    Machine *complete = machine_new(KIND_DFA, sink + 1, inputs, dfa->outputs);
    complete->initial = dfa->initial;
    for (uint32_t state = 0; state <= sink; state++) {
        complete->output[state] = state < sink && dfa->output[state] == ACCEPT ? ACCEPT : REJECT;
        for (uint32_t input = 0; input < inputs->size; input++) {
            bool in_table = state < sink && own[input] != NONE;
            uint32_t next = in_table ? dfa->next[machine_transition(dfa, state, own[input])] : NONE;
            complete->next[machine_transition(complete, state, input)] = MIN(next, sink);
        }
    }
    return complete;
}

static bool is_sink(const Machine *dfa, uint32_t state)
{
    for (uint32_t input = 0; input < dfa->inputs->size; input++)
        if (dfa->next[machine_transition(dfa, state, input)] != state)
            return false;
    return dfa->output[state] == REJECT;
}

static Machine *minimise_language(const Machine *dfa, bool may_keep_sink)
{
    g_autoptr(Machine) reachable = machine_reachable(dfa), complete = dfa_with_sink(reachable, dfa->inputs);
    bool partial = !may_keep_sink || !machine_is_complete(reachable);
    if (dfa->support)
        complete->support = memcpy(g_new0(uint32_t, machine_transitions(complete) + 1), reachable->support,
                                   machine_transitions(reachable) * sizeof *reachable->support);
    g_autoptr(Machine) minimal = machine_minimise(complete);
    uint32_t sink = 0;
    while (sink < minimal->states && !is_sink(minimal, sink))
        sink++;
    for (size_t transition = 0; partial && transition < machine_transitions(minimal); transition++)
        if (minimal->next[transition] == sink)
            minimal->next[transition] = NONE;
    return machine_reachable(minimal);
}

Machine *dfa_minimise(const Machine *dfa)
{
    return minimise_language(dfa, true);
}

Machine *dfa_without_sink(const Machine *dfa)
{
    return minimise_language(dfa, false);
}
