#include "learn/evolve/walks/walk_guesses.h"

#include "learn/evolve/constants.h"
#include "learn/evolve/ranking.h"
#include "learn/evolve/walks/near_misses.h"
#include "learn/evolve/walks/walk_growth.h"

enum { MOST_WORK = 1 << 23, MOST_CELLS = 1 << 22, MOST_GUESSES = 64, ROUNDS = 2 };

static uint32_t count_errors(const SampleTree *tree, const Machine *machine)
{
    g_autofree uint32_t *states = sample_tree_run(tree, machine);
    uint32_t errors = 0;
    for (uint32_t step = 0; step < tree->size; step++)
        if (tree->steps[step].label != NONE && states[step] != NONE)
            errors += machine->output[states[step]] != tree->prefixes->labels[tree->steps[step].label].output;
    return errors;
}

/* A guess's key is by how much its log odds beat the least that are enough. Its item and detail are a
 * transition and its target, or a state and NONE. */
static void consider(GArray *guesses, float evidence, Bits doubt, uint32_t item, uint32_t detail)
{
    Ranked guess = {(Bits)(evidence * BIT) - doubt, item, detail};
    if (guess.key > 0)
        g_array_append_val(guesses, guess);
}

static void consider_state(GArray *guesses, WalkFold *fold, const Machine *machine,
                           const NearMisses *evidence, uint32_t state)
{
    const WalkModel *model = fold->walks->model;
    const WalkCounts *counts = &fold->nodes[fold->node_of[state]].counts;
    /* The more symbols there are, the rarer is the edit that a wrong guess lets through. */
    Bits benefit = (Bits)GUESS_BITS * BIT + bits_of(&model->tables, model->inputs);
    if (machine->output[state] != ACCEPT && !counts->rejections)
        consider(guesses, evidence->ends[state], walk_model_ending(model, counts) - benefit, state, NONE);
    habits_survey(fold->habits, state);
    for (uint32_t input = 0; input < model->inputs; input++) {
        size_t transition = machine_transition(machine, state, input);
        if (machine->next[transition] != NONE)
            continue;
        Bits doubt = walk_model_doubt_of_symbol(model, counts) - benefit;
        for (uint32_t target = 0; target < machine->states; target++)
            consider(guesses, evidence->targets[transition * machine->states + target],
                     doubt + habits_cost(fold->habits, target), transition, target);
    }
}

static void add_guesses(WalkFold *fold, const SampleTree *tree, Machine *machine)
{
    WalkPrior prior = fold->walks->model->prior;
    g_auto(NearMisses) evidence =
        near_misses_weigh(tree->prefixes, machine, (double)prior.end / prior.symbol);
    g_autoptr(GArray) guesses = g_array_new(false, false, sizeof(Ranked));
    for (uint32_t state = 0; state < machine->states; state++)
        consider_state(guesses, fold, machine, &evidence, state);
    ranking_sort((Ranked *)guesses->data, guesses->len);
    uint32_t errors = count_errors(tree, machine);
    for (uint32_t i = 0; i < MIN(guesses->len, MOST_GUESSES); i++) {
        Ranked guess = g_array_index(guesses, Ranked, i);
        bool ends = guess.detail == NONE;
        uint32_t *cell = ends ? &machine->output[guess.item] : &machine->next[guess.item], former = *cell;
        if (!ends && former != NONE)
            continue;
        *cell = ends ? ACCEPT : guess.detail;
        if (count_errors(tree, machine) > errors)
            *cell = former;
    }
}

Machine *walk_guesses_add(const Walks *walks, const SampleTree *tree, const Machine *known)
{
    uint64_t size = known->states;
    for (size_t transition = 0; transition < machine_transitions(known); transition++)
        size += known->next[transition] != NONE;
    if (!walks->rejected_words || machine_transitions(known) * known->states > MOST_CELLS ||
        size * tree->size > MOST_WORK)
        return NULL;
    g_autoptr(WalkFold) fold = walk_fold_new(walks, false);
    walk_growth_run(fold, &(WalkGrowth){known, .most_states = known->states}, &(Meter){0});
    Machine *machine = walk_fold_machine(fold);
    for (uint32_t round = 0; round < ROUNDS; round++)
        add_guesses(fold, tree, machine);
    return machine;
}
