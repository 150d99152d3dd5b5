#include "learn/evolve/mutation.h"

#include "learn/evolve/constants.h"
#include "learn/evolve/variation.h"

/* A lineage drifts among equally small machines. */
static const Individual *parent_of(const Turn *turn)
{
    const Individual *fittest = turn->fittest[MODEL_LABELS], *sibling = turn->sibling;
    bool drifts =
        sibling && sibling->machine->states == fittest->machine->states && !turn->space->tree->model->noisy;
    return drifts ? sibling : fittest;
}

static Machine *forget_weak_parts(Turn *turn)
{
    const Individual *parent = parent_of(turn);
    Machine *guide = machine_copy(parent->machine);
    uint32_t most = MIN(machine_transitions(guide), turn->space->tree->size) / 2;
    /* At times only the weak state goes: a machine learnt from few sequences hangs by its first transitions.
     */
    variation_forget(guide, parent, variation_scale(&turn->random, most + 1) - 1, &turn->random);
    turn->meter.work += 4 * machine_transitions(guide);
    return guide;
}

static void remerge_parent(Turn *turn)
{
    g_autoptr(Machine) guide = forget_weak_parts(turn);
    uint32_t states = MIN(guide->states, turn->space->most_explaining_states);
    turn_remerge(turn, guide, states, variation_scale(&turn->random, LONGEST_REPAIR) - 1);
}

/* As wide as it may be, with so much forgotten. */
static void regrow(Turn *turn, const Machine *guide, const Machine *former, uint32_t states)
{
    uint64_t forgotten = 1;
    for (size_t transition = 0; transition < machine_transitions(guide); transition++)
        forgotten += guide->next[transition] != former->next[transition];
    uint64_t widest = CLAMP(turn->quota / (4 * forgotten * guide->states), 1, WIDEST_REPAIR);
    turn_regrow(turn, guide, states, variation_scale(&turn->random, widest));
}

static void regrow_parent(Turn *turn)
{
    g_autoptr(Machine) guide = forget_weak_parts(turn);
    regrow(turn, guide, parent_of(turn)->machine, guide->states + 1);
}

static void regrow_design(Turn *turn)
{
    const Individual *parent = turn->fittest[turn->fittest[MODEL_DESIGN] ? MODEL_DESIGN : MODEL_LABELS];
    g_autoptr(Machine) guide = machine_copy(parent->machine);
    variation_forget(guide, parent, variation_scale(&turn->random, 2 * machine_transitions(guide)) - 1,
                     &turn->random);
    regrow(turn, guide, parent->machine, guide->states + variation_scale(&turn->random, guide->states));
}

void mutate_to_mend(Turn *turn, const Machine *draft)
{
    const Space *space = turn->space;
    g_autoptr(Machine) guide = machine_copy(draft);
    if (!space->tree->model->noisy)
        variation_forget_errors(guide, space->tree, &turn->random, &turn->meter);
    uint32_t states = MIN(guide->states, space->most_explaining_states);
    if (space->regrows && turn_happens(turn, 50))
        regrow(turn, guide, draft, states + LONGEST_REPAIR);
    else
        turn_remerge(turn, guide, states, variation_scale(&turn->random, LONGEST_REPAIR) - 1);
}

static void join_in_parent(Turn *turn)
{
    g_autoptr(Machine) draft = variation_join(parent_of(turn), &turn->random);
    turn->meter.work += 4 * machine_transitions(draft);
    mutate_to_mend(turn, draft);
}

static void split_parent(Turn *turn)
{
    g_autoptr(Machine) guide = variation_split(turn->space->tree, turn->fittest[MODEL_LABELS], &turn->random);
    if (guide)
        turn_remerge(turn, guide, guide->states, variation_scale(&turn->random, LONGEST_REPAIR / 2));
    else
        remerge_parent(turn);
}

static void vary_in_any_way(Turn *turn)
{
    if (turn_happens(turn, 33))
        join_in_parent(turn);
    else if (turn_happens(turn, 60))
        remerge_parent(turn);
    else
        (turn->space->regrows ? regrow_parent : split_parent)(turn);
}

static void mutate(Turn *turn, void (*make_child)(Turn *))
{
    while (turn->fittest[MODEL_LABELS] && turn_goes_on(turn))
        make_child(turn);
}

void mutate_by_remerging(Turn *turn)
{
    mutate(turn, remerge_parent);
}

void mutate_by_regrowing(Turn *turn)
{
    mutate(turn, regrow_parent);
}

void mutate_by_joining(Turn *turn)
{
    mutate(turn, join_in_parent);
}

void mutate_by_splitting(Turn *turn)
{
    mutate(turn, split_parent);
}

void mutate_by_habits(Turn *turn)
{
    turn->habitual = true;
    mutate(turn, regrow_design);
    turn->hopeless = !turn->fittest[MODEL_DESIGN];
}

void mutate_in_all_ways(Turn *turn)
{
    mutate(turn, vary_in_any_way);
}
