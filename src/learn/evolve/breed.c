#include "learn/evolve/breed.h"

#include "learn/evolve/variation.h"

void workshop_clear(Workshop *workshop)
{
    g_clear_pointer(&workshop->remerger, remerger_free);
    g_clear_pointer(&workshop->fold, fold_free);
}

static Machine *by_remerging(const Breeding *breeding, Workshop *workshop, Turn *turn, const Machine *guide,
                             const RemergePlan *plan)
{
    if (!workshop->remerger)
        workshop->remerger = remerger_new(breeding->tree);
    return remerge(workshop->remerger, guide, plan, &turn->random, &turn->effort);
}

static Machine *by_regrowing(const Breeding *breeding, Workshop *workshop, Turn *turn, const Machine *guide,
                             const RegrowPlan *plan)
{
    if (!workshop->fold)
        workshop->fold = regrow_fold_new(breeding->tree);
    if (!workshop->fold)
        return NULL;
    return regrow(workshop->fold, &breeding->tree->model->tables, guide, plan, &turn->random, &turn->effort);
}

static bool explains(const Individual *individual)
{
    return individual && individual->explains;
}

/* A child that outgrows this cannot replace its parent, and is not worth finishing. */
static uint32_t most_states(const Breeding *breeding, const Turn *turn)
{
    const SampleTree *tree = breeding->tree;
    uint32_t most = MACHINE_MAX_TRANSITIONS / MAX(tree->inputs, 1);
    if (!turn->member)
        return most;
    uint32_t states = turn->member->machine->states;
    return MIN(most, tree->model->noisy ? states + 2 * individual_most_explaining_states(tree) : states);
}

/* A machine that fits by chance is about as large as a sample can explain, and the target is smaller. */
static uint32_t guess_states(const Breeding *breeding, Turn *turn, uint32_t low_percent,
                             uint32_t high_percent)
{
    uint64_t states = individual_most_explaining_states(breeding->tree);
    if (turn->member && !breeding->tree->model->noisy)
        states = MIN(states, turn->member->machine->states);
    else if (explains(turn->member))
        states = MIN(states, 4 * (uint64_t)turn->member->machine->states);
    states = states * (low_percent + random_below(&turn->random, high_percent - low_percent + 1)) / 100;
    if (breeding->max_states)
        states = MIN(states, breeding->max_states);
    return MAX(states, 2);
}

static Machine *explore_by_beam(const Breeding *breeding, Workshop *workshop, Turn *turn, uint32_t width)
{
    uint32_t states = guess_states(breeding, turn, 70, 100);
    RegrowPlan plan = {states, width, most_states(breeding, turn)};
    return by_regrowing(breeding, workshop, turn, NULL, &plan);
}

static Machine *explore(const Breeding *breeding, Workshop *workshop, Turn *turn)
{
    const SampleTree *tree = breeding->tree;
    if (!breeding->remerges && breeding->regrows)
        return explore_by_beam(breeding, workshop, turn, variation_scale(&turn->random, 64));
    uint64_t sweeps = turn->quota / (32 * (uint64_t)tree->size);
    RemergePlan plan = {guess_states(breeding, turn, 35, 80),
                        breeding->remerges ? CLAMP(sweeps, 4, tree->mealy ? 1000 : 60) : 0,
                        most_states(breeding, turn)};
    return by_remerging(breeding, workshop, turn, NULL, &plan);
}

static Machine *vary(const Breeding *breeding, Workshop *workshop, Turn *turn)
{
    const SampleTree *tree = breeding->tree;
    const Individual *parent = turn->member;
    Random *random = &turn->random;
    uint32_t states = parent->machine->states;
    g_autoptr(Machine) guide = machine_copy(parent->machine);
    turn->effort.work += 4 * machine_transitions(guide);
    bool crossed = breeding->crosses && explains(turn->mate) && !random_below(random, 4) &&
                   variation_cross(guide, tree, turn->mate);
    if (!crossed)
        variation_forget(guide, parent,
                         variation_scale(random, MIN(machine_transitions(guide), tree->size) / 2), random);
    if (breeding->moves_start && !random_below(random, 8)) {
        variation_move_start(guide, tree, random);
        turn->effort.work += (uint64_t)states * 256;
    }
    if (breeding->regrows && (!breeding->remerges || random_below(random, 100) < 50)) {
        RegrowPlan plan = {states + 1, variation_scale(random, 32), most_states(breeding, turn)};
        return by_regrowing(breeding, workshop, turn, guide, &plan);
    }
    RemergePlan plan = {states, breeding->remerges ? variation_scale(random, 8) - 1 : 0,
                        most_states(breeding, turn)};
    return by_remerging(breeding, workshop, turn, guide, &plan);
}

static void judge(const Breeding *breeding, Turn *turn, Machine *machine)
{
    turn->effort.work += breeding->tree->size + 256;
    if (!machine)
        return;
    turn->effort.work += 4 * (uint64_t)breeding->tree->size;
    g_autoptr(Individual) child = individual_new(breeding->tree, machine);
    if (individual_compare(breeding->tree, breeding->max_states, child, turn->member) > 0)
        return;
    individual_unref(turn->member);
    turn->member = g_steal_pointer(&child);
}

void breed(const Breeding *breeding, Workshop *workshop, Turn *turn)
{
    bool explained = explains(turn->member);
    if (turn->width) {
        judge(breeding, turn, explore_by_beam(breeding, workshop, turn, turn->width));
        turn->beam_work = turn->effort.work;
        return;
    }
    while (turn->effort.work < turn->quota && explained == explains(turn->member) &&
           effort_admit(&turn->effort, 1))
        judge(breeding, turn, (turn->explores || !turn->member ? explore : vary)(breeding, workshop, turn));
}
