#include "learn/evolve/habit.h"

#include <string.h>

typedef struct {
    uint32_t state, input;
} Cell;

static bool count_example(const Machine *machine, Cell own, Cell example, uint32_t *counts)
{
    size_t transition = machine_transition(machine, own.state, own.input);
    size_t other = machine_transition(machine, example.state, example.input);
    uint32_t target = machine->next[other];
    if (other == transition || target == NONE ||
        (machine->kind == KIND_MEALY && machine->output[other] != machine->output[transition]))
        return false;
    counts[target == example.state ? own.state : target]++;
    return true;
}

uint32_t habit_count_examples(const Machine *machine, size_t transition, uint32_t *counts)
{
    uint32_t inputs = machine->inputs->size, examples = 0;
    g_assert(inputs > 0);
    Cell own = {transition / inputs, transition % inputs};
    for (uint32_t input = 0; input < inputs; input++)
        examples += count_example(machine, own, (Cell){own.state, input}, counts);
    for (uint32_t state = 0; state < machine->states; state++)
        examples += count_example(machine, own, (Cell){state, own.input}, counts);
    return examples;
}

bool habit_is_strong(const Machine *machine)
{
    enum { MOST_TRIED = 512 };
    g_autofree uint32_t *counts = g_new(uint32_t, machine->states);
    uint64_t examples = 0, right = 0;
    size_t stride = machine_transitions(machine) / MOST_TRIED | 1;
    for (size_t transition = 0; transition < machine_transitions(machine); transition += stride) {
        if (machine->next[transition] == NONE)
            continue;
        memset(counts, 0, machine->states * sizeof *counts);
        examples += habit_count_examples(machine, transition, counts);
        right += counts[machine->next[transition]];
    }
    /* Chance gets one in `states` right. Ask for a tenth of the way from there to all, or 2.5 times chance.
     */
    return 10 * right * machine->states > examples * MIN(machine->states + 9, 25);
}
