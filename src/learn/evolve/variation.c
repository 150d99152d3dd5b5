#include "learn/evolve/variation.h"

#include "learn/evolve/constants.h"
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
        const TreeStep *at = &tree->steps[step];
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

void variation_forget_errors(Machine *guide, const SampleTree *tree, Random *random, Meter *meter)
{
    g_autofree uint32_t *states = sample_tree_run(tree, guide);
    g_autofree uint64_t *traffic = g_new0(uint64_t, machine_transitions(guide));
    g_autofree uint32_t *taken = g_new(uint32_t, tree->size), *weakest = g_new(uint32_t, tree->size);
    for (uint32_t step = 1; step < tree->size; step++)
        if (states[step] != NONE)
            traffic[taken[step] = machine_transition(guide, states[tree->steps[step].parent],
                                                     tree->steps[step].input)]++;
    for (size_t transition = 0; transition < machine_transitions(guide); transition++)
        traffic[transition] = -weakness(traffic[transition], random);
    weakest[0] = NONE;
    for (uint32_t step = 1; step < tree->size; step++) {
        const TreeStep *at = &tree->steps[step];
        if (states[step] == NONE || guide->next[taken[step]] == NONE) {
            step = at->end - 1;
            continue;
        }
        uint32_t before = weakest[at->parent];
        weakest[step] = before != NONE && traffic[before] < traffic[taken[step]] ? before : taken[step];
        uint32_t output = machine_step_output(guide, taken[step]);
        if (at->label != NONE && output != NONE && output != tree->prefixes->labels[at->label].output)
            guide->next[weakest[step]] = NONE;
    }
    meter->work += 4 * (uint64_t)tree->size;
}

static void redirect(Machine *guide, uint32_t from, uint32_t to)
{
    for (size_t transition = 0; transition < machine_transitions(guide); transition++)
        if (guide->next[transition] == from)
            guide->next[transition] = to;
}

/* By their outputs and targets. */
static int64_t likeness(const Machine *machine, uint32_t state, uint32_t other)
{
    int64_t sum = machine->kind == KIND_MEALY ? 0 : machine->output[state] == machine->output[other];
    for (uint32_t input = 0; input < machine->inputs->size; input++) {
        size_t own = machine_transition(machine, state, input),
               twin = machine_transition(machine, other, input);
        if (machine->next[own] == NONE || machine->next[twin] == NONE)
            continue;
        if (machine_step_output(machine, own) != machine_step_output(machine, twin))
            sum -= 4;
        else
            sum += 2 + 2 * (machine->next[own] == machine->next[twin]);
    }
    return sum;
}

Machine *variation_join(const Individual *parent, Random *random)
{
    Machine *guide = machine_copy(parent->machine);
    /* Long sequences soon forget where they began, so the start may be a spare state too. */
    bool restarts = parent->model == MODEL_LABELS && guide->states > 1 && !random_below(random, 4);
    uint32_t state = restarts ? guide->initial : pick_weak_state(parent, random), nearest = NONE;
    int64_t most = INT64_MIN;
    for (uint32_t other = 0; other < guide->states; other++) {
        int64_t score = likeness(parent->machine, state, other) + random_below(random, 6);
        if (other != state && score > most) {
            most = score;
            nearest = other;
        }
    }
    if (restarts)
        guide->initial = random_below(random, 2) ? nearest : random_below(random, guide->states);
    else
        redirect(guide, state, nearest);
    return guide;
}

/* One that is defined, or NONE. */
static uint32_t pick_transition(const Machine *guide, size_t first, size_t count, Random *random)
{
    uint32_t picked = NONE, seen = 0;
    for (size_t transition = first; transition < first + count; transition++)
        if (guide->next[transition] != NONE && !random_below(random, ++seen))
            picked = transition;
    return picked;
}

Machine *variation_of_walks(const Individual *parent, Random *random)
{
    Machine *guide = machine_copy(parent->machine);
    uint32_t state = random_below(random, guide->states), inputs = guide->inputs->size, transition = 0;
    switch (random_below(random, 3)) {
    case 0:
        variation_forget(guide, parent, variation_scale(random, guide->states) - 1, random);
        break;
    case 1:
        redirect(guide, state, NONE);
        for (uint32_t input = random_below(random, 2) ? inputs : 0; input < inputs; input++)
            guide->next[machine_transition(guide, state, input)] = NONE;
        break;
    default:
        for (uint32_t left = variation_scale(random, LONGEST_FORGOTTEN_PATH);
             left-- &&
             (transition = pick_transition(guide, (size_t)state * inputs, inputs, random)) != NONE;) {
            state = guide->next[transition];
            guide->next[transition] = NONE;
        }
    }
    return guide;
}
