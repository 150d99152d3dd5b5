#include "learn/evolve/variation.h"

#include "learn/evolve/ranking.h"

#include <string.h>

uint32_t variation_scale(Random *random, uint32_t most)
{
    uint32_t low = 1U << random_below(random, g_bit_storage(most));
    uint32_t drawn = low + random_below(random, low);
    return MIN(drawn, MAX(most, 1));
}

/* Lower traffic ranks higher, with enough noise that near equals take turns. */
static int64_t weakness(uint64_t traffic, Random *random)
{
    return -(int64_t)(MIN(traffic, UINT32_MAX) * (64 + random_below(random, 256)));
}

static uint32_t pick_weak_state(const Individual *parent, Random *random)
{
    const Machine *machine = parent->machine;
    g_autofree Ranked *states = g_new0(Ranked, machine->states);
    for (size_t transition = 0; transition < machine_transitions(machine); transition++)
        if (machine->next[transition] != NONE)
            states[machine->next[transition]].key += (int64_t)parent->traffic[transition];
    for (uint32_t state = 0; state < machine->states; state++)
        states[state] =
            (Ranked){state == machine->initial ? INT64_MIN : weakness(states[state].key, random), state};
    size_t rank = ranking_select(states, machine->states, variation_scale(random, machine->states));
    return states[rank - 1].item;
}

void variation_forget(Machine *guide, const Individual *parent, uint32_t count, Random *random)
{
    uint32_t victim = pick_weak_state(parent, random);
    g_autoptr(GArray) defined = g_array_new(false, false, sizeof(Ranked));
    for (uint32_t transition = 0; transition < machine_transitions(guide); transition++) {
        if (guide->next[transition] == victim)
            guide->next[transition] = NONE;
        if (guide->next[transition] == NONE)
            continue;
        Ranked entry = {weakness(parent->traffic[transition], random), transition};
        g_array_append_val(defined, entry);
    }
    Ranked *weakest = (Ranked *)defined->data;
    for (size_t i = ranking_select(weakest, defined->len, count); i-- > 0;)
        guide->next[weakest[i].item] = NONE;
}

static uint32_t pick_error(const SampleTree *tree, const Machine *machine, const uint32_t *states,
                           Random *random)
{
    uint32_t picked = 0, errors = 0;
    for (uint32_t step = 1; step < tree->size; step++) {
        const Step *at = &tree->steps[step];
        if (at->label != NONE &&
            machine_step_output(machine, machine_transition(machine, states[at->parent], at->input)) !=
                tree->prefixes->labels[at->label].output &&
            !random_below(random, ++errors))
            picked = step;
    }
    return picked;
}

Machine *variation_split(const SampleTree *tree, const Individual *parent, Random *random)
{
    const Machine *machine = parent->machine;
    g_autofree uint32_t *states = sample_tree_run(tree, machine);
    uint32_t step = pick_error(tree, machine, states, random), copies = variation_scale(random, 3);
    if (!step)
        return NULL;
    Machine *guide = machine_new(machine->kind, machine->states + copies, machine->inputs, machine->outputs);
    guide->initial = machine->initial;
    memcpy(guide->next, machine->next, machine_transitions(machine) * sizeof *guide->next);
    if (tree->mealy)
        step = tree->steps[step].parent;
    /* From the error backwards, each copy leading to the one made before it. */
    uint32_t later = NONE, later_input = 0;
    for (uint32_t copy = machine->states; copy < guide->states && step; copy++) {
        uint32_t *row = &guide->next[machine_transition(guide, copy, 0)];
        memcpy(row, &machine->next[machine_transition(machine, states[step], 0)], tree->inputs * sizeof *row);
        if (later != NONE)
            row[later_input] = later;
        later = copy;
        later_input = tree->steps[step].input;
        step = tree->steps[step].parent;
    }
    if (later != NONE)
        guide->next[machine_transition(guide, states[step], later_input)] = later;
    return guide;
}
