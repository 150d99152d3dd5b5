#include "learn/evolve/breed.h"

#include "automata/minimise.h"
#include "learn/evolve/beam.h"
#include "learn/evolve/fold_board.h"
#include "learn/evolve/variation.h"

enum {
    SWEEP_WORK_PER_STEP = 32,
    MOST_IDLE_SWEEPS = 30, /* by then the sampler is caught in merges of chance, and had better restart */
    WIDEST_REPAIR = 16,
    LONGEST_REPAIR = 8,
    LARGEST_BATCH = 64,
    WORD_STATES_PER_BATCH = 1 << 21, /* a candidate costs about its words times its states */
};

typedef struct {
    const Breeding *breeding;
    const SampleTree *tree;
    Workshop *workshop; /* the first of one for each thread */
    Turn *turn;
    Random *random;
    uint32_t threads;
} Breeder;

void workshop_clear(Workshop *workshop)
{
    g_clear_pointer(&workshop->remerger, remerger_free);
    g_clear_pointer(&workshop->fold_board, board_free);
    g_clear_pointer(&workshop->word_board, board_free);
}

uint64_t breed_lane_work(const SampleTree *tree, uint64_t states)
{
    return 10 * states * states * tree->inputs + tree->size;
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
    /* Merging the rest is dear, and far past the guess it only fits by chance. */
    uint32_t most = MIN(most_states(breeder), 4 * states + 16);
    Workshop *workshop = breeder->workshop;
    if (!workshop->remerger)
        workshop->remerger = remerger_new(breeder->tree);
    RemergePlan plan = {states, breeder->breeding->remerges ? patience : 0, most};
    return remerge(workshop->remerger, guide, &plan, breeder->random, &breeder->turn->effort);
}

static uint32_t word_board_states(const Breeding *breeding)
{
    if (!breeding->words)
        return 0;
    return MIN(individual_most_explaining_states(breeding->tree), word_board_most_states(breeding->words));
}

static Board *prepare_board(const Breeding *breeding, Workshop *workshop, const Machine *guide, bool on_words)
{
    const SampleTree *tree = breeding->tree;
    if (on_words) {
        if (!workshop->word_board)
            workshop->word_board =
                word_board_new(breeding->words, &tree->model->tables, word_board_states(breeding));
        return workshop->word_board;
    }
    if (!workshop->fold_board)
        workshop->fold_board = fold_board_new(tree);
    fold_board_load(workshop->fold_board, guide);
    return workshop->fold_board;
}

static Machine *by_regrowing(const Breeder *breeder, const Machine *guide, uint32_t states, uint32_t width)
{
    const SampleTree *tree = breeder->tree;
    uint32_t most = MIN(states + states / 2 + 1, most_states(breeder));
    BeamPlan plan = {&tree->model->tables, states, width, most, LARGEST_BATCH};
    /* A beam on labelled words that has not caught the target early seldom does so later. */
    if (!guide && tree->prefixes->kind == KIND_DFA)
        plan.wide_levels = 5 + states / 5;
    bool on_words = !guide && most <= word_board_states(breeder->breeding);
    if (on_words)
        plan.batch = CLAMP(WORD_STATES_PER_BATCH / ((uint64_t)states * tree->mass[0]), 2, LARGEST_BATCH);
    uint32_t threads = beam_threads(&plan, breeder->threads);
    g_autofree Board **boards = g_new(Board *, threads);
    for (uint32_t worker = 0; worker < threads; worker++)
        boards[worker] = prepare_board(breeder->breeding, breeder->workshop + worker, guide, on_words);
    /* About what loading a guide takes. What the board did before must not count. */
    breeder->turn->effort.work += guide ? 3 * WORK_PER_FOLDED_PAIR * (uint64_t)tree->size / 2 : 0;
    return beam_search(boards, threads, &plan, breeder->random, &breeder->turn->effort);
}

/* A guess that is too low does little harm, and one that is too high is dear. */
static uint32_t affordable(const Breeder *breeder, uint32_t states)
{
    while (states > 8 && breed_lane_work(breeder->tree, states) > 8 * breeder->turn->quota)
        states -= states / 8;
    return states;
}

/* A machine that fits by chance is about as large as the sample can explain, and the target is smaller. */
static uint32_t largest_guess(const Breeder *breeder)
{
    const Individual *member = breeder->turn->member;
    uint64_t states = individual_most_explaining_states(breeder->tree);
    if (member && !breeder->tree->model->noisy)
        states = MIN(states, member->machine->states);
    else if (individual_explains(member))
        states = MIN(states, 4 * (uint64_t)member->machine->states);
    return affordable(breeder, states);
}

static uint32_t within_bound(const Breeder *breeder, uint32_t states)
{
    uint32_t bound = breeder->breeding->max_states;
    return MAX(bound ? MIN(states, bound) : states, 2);
}

/* A target that is hard to find for lack of data is not far below the largest guess. */
static uint32_t large_guess(const Breeder *breeder, uint32_t low_percent, uint32_t high_percent)
{
    uint64_t percent = low_percent + random_below(breeder->random, high_percent - low_percent + 1);
    return within_bound(breeder, largest_guess(breeder) * percent / 100);
}

static uint32_t any_guess(const Breeder *breeder)
{
    return within_bound(breeder, 1 + variation_scale(breeder->random, largest_guess(breeder)));
}

static Machine *explore(const Breeder *breeder)
{
    const Breeding *breeding = breeder->breeding;
    const SampleTree *tree = breeder->tree;
    const Turn *turn = breeder->turn;
    /* Designed machines are so predictable that a wrong one explains much, whatever the size of the right
     * one. */
    bool predictable = individual_explains(turn->member) && turn->member->cost < tree->raw_cost / 2;
    bool any_size = happens(breeder, predictable || tree->model->noisy ? 70 : 35);
    uint32_t states = any_size ? any_guess(breeder) : large_guess(breeder, 45, 75);
    if (breeding->regrows && (!breeding->remerges || ((any_size || predictable) && happens(breeder, 50)))) {
        uint64_t widest = turn->quota / 2 / breed_lane_work(tree, states);
        widest = CLAMP(widest, predictable ? 64 : 1, WIDEST_BEAM);
        return by_regrowing(breeder, NULL, states, variation_scale(breeder->random, widest));
    }
    /* Under noise no plain merging has been tried, and on a rich sample it is enough. */
    if (tree->model->noisy && happens(breeder, 30))
        return by_remerging(breeder, NULL, states, 0);
    uint64_t sweeps = turn->quota / (SWEEP_WORK_PER_STEP * (uint64_t)tree->size);
    return by_remerging(breeder, NULL, states, CLAMP(sweeps, 4, MOST_IDLE_SWEEPS));
}

static Machine *vary(const Breeder *breeder)
{
    const Breeding *breeding = breeder->breeding;
    Turn *turn = breeder->turn;
    const Individual *parent = turn->member;
    Random *random = breeder->random;
    uint32_t states = parent->machine->states;
    turn->effort.work += 4 * machine_transitions(parent->machine);

    bool splits = breeder->tree->model->noisy && happens(breeder, 33);
    g_autoptr(Machine) guide = splits ? variation_split(breeder->tree, parent, random) : NULL;
    if (guide)
        return by_remerging(breeder, guide, guide->states, variation_scale(random, 4));

    guide = machine_copy(parent->machine);
    uint32_t most = MIN(machine_transitions(guide), breeder->tree->size) / 2;
    /* At times only the weak state goes: a machine learnt from few sequences hangs by its first transitions.
     */
    variation_forget(guide, parent, variation_scale(random, most + 1) - 1, random);
    uint64_t forgotten = 1;
    for (size_t transition = 0; transition < machine_transitions(guide); transition++)
        forgotten += guide->next[transition] == NONE && parent->traffic[transition];
    uint64_t widest = MIN(turn->quota / (4 * forgotten * states), WIDEST_REPAIR);
    if (breeding->regrows && (!breeding->remerges || (widest && happens(breeder, 40))))
        return by_regrowing(breeder, guide, states + 1, variation_scale(random, widest));
    return by_remerging(breeder, guide, affordable(breeder, states),
                        variation_scale(random, LONGEST_REPAIR) - 1);
}

static void judge(const Breeder *breeder, Machine *machine)
{
    const SampleTree *tree = breeder->tree;
    Turn *turn = breeder->turn;
    turn->effort.work += tree->size + 256;
    if (!machine)
        return;
    turn->effort.work += 4 * (uint64_t)tree->size;
    if (tree->model->noisy) {
        /* Busy states that are equal are seldom joined by the sampler, which moves one edge at a time. */
        g_autoptr(Machine) redundant = machine;
        machine = machine_minimise(redundant);
    }
    g_autoptr(Individual) child = individual_new(tree, machine);
    if (individual_compare(tree, breeder->breeding->max_states, child, turn->member) <= 0)
        individual_assign(&turn->member, child);
    if (machine->states == turn->member->machine->states)
        individual_assign(&turn->sibling, child);
}

void breed(const Breeding *breeding, Workshop *workshop, Turn *turn)
{
    Breeder breeder = {breeding, breeding->tree, workshop, turn, &turn->random, 1};
    if (turn->restarts)
        individual_assign(&turn->member, NULL);
    bool explained = individual_explains(turn->member), explores = turn->explores;
    while (turn->effort.work < turn->quota && effort_admit(&turn->effort, 1)) {
        judge(&breeder, explores ? explore(&breeder) : vary(&breeder));
        if (explained || !individual_explains(turn->member))
            continue;
        if (!turn->restarts)
            return;
        explores = false;
    }
}

void breed_widely(const Breeding *breeding, Workshop *workshops, uint32_t threads, uint32_t width, Turn *turn)
{
    Breeder breeder = {breeding, breeding->tree, workshops, turn, &turn->random, threads};
    bool dfa = breeding->tree->prefixes->kind == KIND_DFA;
    uint32_t states = dfa ? large_guess(&breeder, 50, 60) : large_guess(&breeder, 60, 100);
    judge(&breeder, by_regrowing(&breeder, NULL, states, width));
}
