#include "automata/guesses.h"

#include "automata/dfa.h"
#include "automata/likeness.h"
#include "automata/minimise.h"
#include "automata/simulate.h"

#include <string.h>

static bool have_same_transitions(const Machine *a, const Machine *b)
{
    return a->states == b->states && a->initial == b->initial &&
           memcmp(a->next, b->next, machine_transitions(a) * sizeof *a->next) == 0;
}

/* Takes over `machine`, whose support, if any, is the sample's. No DFA format has a third kind of state, so
 * an unlabelled one rejects. */
static Machine *finish(Machine *machine, const Sample *sample)
{
    for (uint32_t state = 0; machine->kind == KIND_DFA && state < machine->states; state++)
        if (machine->output[state] == NONE)
            machine->output[state] = REJECT;
    Machine *minimal = machine_minimise(machine);
    if (machine->support && have_same_transitions(machine, minimal)) {
        g_free(minimal->support);
        minimal->support = g_steal_pointer(&machine->support);
    } else {
        simulate_count_support(minimal, sample);
    }
    machine_free(machine);
    return minimal;
}

Machine *machine_without_guesses(const Machine *answer, const Sample *sample)
{
    Machine *machine = machine_copy(answer);
    simulate_count_support(machine, sample);
    for (size_t transition = 0; transition < machine_transitions(machine); transition++) {
        if (machine->support[transition])
            continue;
        machine->next[transition] = NONE;
        if (machine->kind == KIND_MEALY)
            machine->output[transition] = NONE;
    }
    return finish(machine, sample);
}

Machine *machine_as_learned(const Machine *answer, const Sample *sample)
{
    if (answer->kind != KIND_DFA || machine_is_complete(answer))
        return machine_without_guesses(answer, sample);
    Machine *machine = machine_copy(answer);
    simulate_count_support(machine, sample);
    return finish(machine, sample);
}

Machine *machine_with_guesses(const Machine *known)
{
    Machine *machine = machine_copy(known);
    if (known->kind != KIND_DFA && !machine_is_complete(known))
        likeness_fill(known, machine);
    return machine;
}

/* What has no example, a DFA's transitions and unknown outputs, becomes a loop and the usual output. */
static Machine *with_nothing_open(const Machine *answer, const Sample *sample)
{
    Machine *machine = machine_with_guesses(answer);
    g_clear_pointer(&machine->support, g_free);
    uint32_t inputs = machine->inputs->size;
    for (size_t transition = 0; transition < machine_transitions(machine); transition++)
        if (machine->next[transition] == NONE)
            machine->next[transition] = transition / inputs;
    if (machine->kind == KIND_DFA)
        return machine;

    g_autoptr(Machine) usual = simulate_one_state_machine(sample);
    g_autofree uint32_t *input_map = alphabet_map(machine->inputs, usual->inputs);
    g_autofree uint32_t *output_map = alphabet_map(usual->outputs, machine->outputs);
    for (size_t slot = 0; slot < machine_slots(machine) && machine->outputs->size; slot++) {
        if (machine->output[slot] != NONE)
            continue;
        uint32_t usual_slot = machine->kind == KIND_MEALY ? input_map[slot % inputs] : 0;
        uint32_t output = usual_slot < machine_slots(usual) ? usual->output[usual_slot] : NONE;
        machine->output[slot] = output != NONE && output_map[output] != NONE ? output_map[output] : 0;
    }
    return machine;
}

Machine *machine_completed(const Machine *answer, const Sample *sample)
{
    g_autoptr(Machine) machine = finish(with_nothing_open(answer, sample), sample);
    if (answer->kind == KIND_DFA &&
        simulate_errors(machine, sample).wrong_outputs > simulate_errors(answer, sample).wrong_outputs)
        return finish(dfa_with_sink(answer, answer->inputs), sample);
    return g_steal_pointer(&machine);
}
