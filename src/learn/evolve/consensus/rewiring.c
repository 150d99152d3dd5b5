#include "learn/evolve/consensus/rewiring.h"

/* Runs the subtrees of `tops` on the machine. Stops at a contradiction or an undefined transition. */
static bool lay(Rewiring *rewiring)
{
    const SampleTree *tree = rewiring->tree;
    Machine *machine = rewiring->machine;
    rewiring->laid_count = 0;
    rewiring->laid_cost = 0;
    for (uint32_t i = 0; i < rewiring->top_count; i++) {
        for (uint32_t step = rewiring->tops[i], end = tree->steps[step].end; step < end; step++) {
            const TreeStep *at = &tree->steps[step];
            uint32_t from = at->parent ? machine->next[rewiring->taken[at->parent]] : machine->initial;
            uint32_t transition = rewiring->taken[step] = from * tree->inputs + at->input;
            rewiring->work += 2;
            if (machine->next[transition] == NONE)
                return false;
            if (at->label == NONE)
                continue;
            uint32_t slot = machine_slot(machine, transition),
                     output = tree->prefixes->labels[at->label].output;
            if (rewiring->held[slot] && machine->output[slot] != output)
                return false;
            rewiring->laid[rewiring->laid_count++] = (Relabelling){slot, machine->output[slot]};
            rewiring->laid_cost += rewiring->held[slot]++ ? 0 : tree->model->cost[at->label];
            machine->output[slot] = output;
        }
    }
    return true;
}

static void take_back(Rewiring *rewiring)
{
    while (rewiring->laid_count) {
        Relabelling last = rewiring->laid[--rewiring->laid_count];
        rewiring->held[last.slot]--;
        rewiring->machine->output[last.slot] = last.output;
    }
}

/* Takes out the labels that lie ahead of `transition`. */
static void lift(Rewiring *rewiring, uint32_t transition)
{
    const SampleTree *tree = rewiring->tree;
    rewiring->top_count = 0;
    rewiring->work += tree->size / 4;
    for (uint32_t step = 1; step < tree->size;) {
        if (rewiring->taken[step] != transition) {
            step++;
            continue;
        }
        rewiring->tops[rewiring->top_count++] = step;
        for (uint32_t end = tree->steps[step].end; step < end; step++)
            if (tree->steps[step].label != NONE)
                rewiring->held[machine_slot(rewiring->machine, rewiring->taken[step])]--;
    }
}

Rewiring *rewiring_new(const SampleTree *tree, const Machine *machine)
{
    Rewiring *rewiring = g_new(Rewiring, 1);
    *rewiring = (Rewiring){
        .tree = tree,
        .machine = machine_copy(machine),
        .taken = g_new(uint32_t, tree->size),
        .held = g_new0(uint32_t, machine_slots(machine)),
        .tops = g_new(uint32_t, tree->size),
        .traffic = g_new(uint64_t, machine_transitions(machine)),
        .laid = g_new(Relabelling, tree->size),
    };
    if (tree->steps[0].label != NONE)
        rewiring->held[machine->initial]++;
    for (uint32_t step = 1; step < tree->size; step = tree->steps[step].end)
        rewiring->tops[rewiring->top_count++] = step;
    lay(rewiring);
    rewiring_take_census(rewiring);
    return rewiring;
}

void rewiring_free(Rewiring *rewiring)
{
    if (!rewiring)
        return;
    machine_free(rewiring->machine);
    g_free(rewiring->taken);
    g_free(rewiring->held);
    g_free(rewiring->tops);
    g_free(rewiring->traffic);
    g_free(rewiring->laid);
    g_free(rewiring);
}

uint32_t rewiring_options(Rewiring *rewiring, uint32_t transition, Rewire *options)
{
    uint32_t *next = &rewiring->machine->next[transition], present = *next, count = 0;
    lift(rewiring, transition);
    for (*next = 0; *next < rewiring->machine->states; ++*next) {
        if (lay(rewiring))
            options[count++] = (Rewire){*next, rewiring->laid_cost};
        take_back(rewiring);
    }
    *next = present;
    lay(rewiring);
    return count;
}

void rewiring_set(Rewiring *rewiring, uint32_t transition, uint32_t target)
{
    if (rewiring->machine->next[transition] == target)
        return;
    lift(rewiring, transition);
    rewiring->machine->next[transition] = target;
    lay(rewiring);
}

void rewiring_take_census(Rewiring *rewiring)
{
    const SampleTree *tree = rewiring->tree;
    size_t transitions = machine_transitions(rewiring->machine);
    for (size_t transition = 0; transition < transitions; transition++)
        rewiring->traffic[transition] = 0;
    for (uint32_t step = 1; step < tree->size; step++)
        rewiring->traffic[rewiring->taken[step]] += MAX(tree->mass[step], 1);
    rewiring->work += tree->size / 2 + transitions;
}

bool rewiring_admit(Rewiring *rewiring, Meter *meter, uint64_t quota)
{
    meter->work += rewiring->work;
    rewiring->work = 0;
    return meter->work < quota && meter_spend(meter, rewiring->machine->states);
}
