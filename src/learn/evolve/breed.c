#include "learn/evolve/breed.h"

#include "learn/evolve/variation.h"

typedef struct {
    const Breeding *breeding;
    const SampleTree *tree;
    Workshop *workshop;
    Turn *turn;
    Random *random;
} Breeder;

void workshop_clear(Workshop *workshop)
{
    g_clear_pointer(&workshop->remerger, remerger_free);
    g_clear_pointer(&workshop->fold, fold_free);
}

static bool happens(const Breeder *breeder, uint32_t percent)
{
    return random_below(breeder->random, 100) < percent;
}

/* A child that outgrows this cannot replace its parent, and is not worth finishing. */
static uint32_t most_states(const Breeder *breeder)
{
    const SampleTree *tree = breeder->tree;
    const Individual *member = breeder->turn->member;
    uint32_t states = member ? member->machine->states : UINT32_MAX;
    if (member && tree->model->noisy)
        states += 2 * individual_most_explaining_states(tree);
    return MIN(states, MACHINE_MAX_TRANSITIONS / MAX(tree->inputs, 1));
}

static Machine *by_remerging(const Breeder *breeder, const Machine *guide, uint32_t states, uint32_t patience)
{
    Workshop *workshop = breeder->workshop;
    if (!workshop->remerger)
        workshop->remerger = remerger_new(breeder->tree);
    RemergePlan plan = {states, breeder->breeding->remerges ? patience : 0, most_states(breeder)};
    return remerge(workshop->remerger, guide, &plan, breeder->random, &breeder->turn->effort);
}

static Machine *by_regrowing(const Breeder *breeder, const Machine *guide, uint32_t states, uint32_t width)
{
    Workshop *workshop = breeder->workshop;
    if (!workshop->fold)
        workshop->fold = regrow_fold_new(breeder->tree);
    RegrowPlan plan = {states, width, MIN(states * 15 / 10 + 1, most_states(breeder))};
    return regrow(workshop->fold, &breeder->tree->model->tables, guide, &plan, breeder->random,
                  &breeder->turn->effort);
}

/* A guess at the target's size. While machines fit only by chance, they are about as large as the sample can
 * explain, and a target that is still unfound is probably not far below. Designed machines are predictable
 * enough for a wrong one to explain much, so then any smaller size is as likely. */
static uint32_t guess_states(const Breeder *breeder, uint32_t low_percent, uint32_t high_percent)
{
    const Individual *member = breeder->turn->member;
    uint64_t states = individual_most_explaining_states(breeder->tree);
    if (member && !breeder->tree->model->noisy)
        states = MIN(states, member->machine->states);
    else if (individual_explains(member))
        states = MIN(states, 4 * (uint64_t)member->machine->states);
    if (individual_explains(member) ? happens(breeder, 70) : !breeder->turn->width && happens(breeder, 25))
        states = 1 + variation_scale(breeder->random, states);
    else
        states = states * (low_percent + random_below(breeder->random, high_percent - low_percent + 1)) / 100;
    uint32_t bound = breeder->breeding->max_states;
    return MAX(bound ? MIN(states, bound) : states, 2);
}

static Machine *explore_by_beam(const Breeder *breeder, uint32_t width)
{
    return by_regrowing(breeder, NULL, guess_states(breeder, 60, 100), width);
}

static Machine *explore(const Breeder *breeder)
{
    const Breeding *breeding = breeder->breeding;
    const Turn *turn = breeder->turn;
    if (breeding->regrows &&
        (!breeding->remerges || (individual_explains(turn->member) && happens(breeder, 60))))
        return explore_by_beam(breeder, variation_scale(breeder->random, 64));
    /* With labels only at the ends of words, the sampler gets caught in merges of chance, and must restart.
     */
    uint64_t sweeps = turn->quota / (32 * (uint64_t)breeder->tree->size);
    uint32_t longest = breeder->tree->prefixes->kind == KIND_DFA ? 60 : 1000;
    return by_remerging(breeder, NULL, guess_states(breeder, 40, 80), CLAMP(sweeps, 4, longest));
}

static void forget_some(const Breeder *breeder, Machine *guide)
{
    uint32_t most = MIN(machine_transitions(guide), breeder->tree->size) / 2;
    variation_forget(guide, breeder->turn->member, variation_scale(breeder->random, most), breeder->random);
}

static Machine *vary(const Breeder *breeder)
{
    const Breeding *breeding = breeder->breeding;
    const SampleTree *tree = breeder->tree;
    Turn *turn = breeder->turn;
    const Individual *parent = turn->member;
    Random *random = breeder->random;
    uint32_t states = parent->machine->states;
    turn->effort.work += 4 * machine_transitions(parent->machine);

    g_autoptr(Machine) guide =
        tree->model->noisy && happens(breeder, 33) ? variation_split(tree, parent, random) : NULL;
    if (guide)
        return by_remerging(breeder, guide, guide->states, variation_scale(random, 4));
    guide = machine_copy(parent->machine);
    if (tree->model->noisy && happens(breeder, 25))
        variation_join_states(guide, parent, random);
    else if (!(breeding->crosses && individual_explains(turn->mate) && happens(breeder, 25) &&
               variation_cross(guide, tree, turn->mate)))
        forget_some(breeder, guide);
    if (breeding->moves_start && happens(breeder, 12))
        turn->effort.work += variation_move_start(guide, tree, random);

    if (breeding->regrows && (!breeding->remerges || happens(breeder, 50)))
        return by_regrowing(breeder, guide, states + 1, variation_scale(random, 32));
    return by_remerging(breeder, guide, states, variation_scale(random, 8) - 1);
}

static void judge(const Breeder *breeder, Machine *machine)
{
    const SampleTree *tree = breeder->tree;
    Turn *turn = breeder->turn;
    turn->effort.work += tree->size + 256;
    if (!machine)
        return;
    turn->effort.work += 4 * (uint64_t)tree->size;
    g_autoptr(Individual) child = individual_new(tree, machine);
    if (individual_compare(tree, breeder->breeding->max_states, child, turn->member) <= 0)
        individual_assign(&turn->member, child);
    if (machine->states == turn->member->machine->states)
        individual_assign(&turn->sibling, child);
}

void breed(const Breeding *breeding, Workshop *workshop, Turn *turn)
{
    Breeder breeder = {breeding, breeding->tree, workshop, turn, &turn->random};
    bool explained = individual_explains(turn->member);
    while (turn->effort.work < turn->quota && explained == individual_explains(turn->member) &&
           effort_admit(&turn->effort, 1)) {
        if (turn->width) {
            judge(&breeder, explore_by_beam(&breeder, turn->width));
            return;
        }
        judge(&breeder, turn->explores ? explore(&breeder) : vary(&breeder));
    }
}
