#include "learn/evolve/turn.h"

#include "automata/minimise.h"
#include "learn/evolve/beam/beam.h"
#include "learn/evolve/beam/fold_board.h"
#include "learn/evolve/constants.h"

void workshop_clear(Workshop *workshop)
{
    g_clear_pointer(&workshop->remerger, remerger_free);
    g_clear_pointer(&workshop->walk_fold, walk_fold_free);
    for (BoardKind kind = 0; kind < BOARDS; kind++)
        g_clear_pointer(&workshop->boards[kind], board_free);
}

bool turn_goes_on(Turn *turn)
{
    /* A child that takes no work must not stop the clock. */
    return ++turn->meter.work < turn->quota && meter_spend(&turn->meter, 1);
}

bool turn_happens(Turn *turn, uint32_t percent)
{
    return random_below(&turn->random, 100) < percent;
}

void turn_admit(Turn *turn, Individual *child)
{
    if (!child)
        return;
    Individual **fittest = &turn->fittest[child->model];
    if (individual_compare(turn->space->tree, turn->space->task->max_states, child, *fittest) <= 0)
        individual_assign(fittest, child);
    if (child->model == MODEL_LABELS && child->machine->states == (*fittest)->machine->states)
        individual_assign(&turn->sibling, child);
    individual_unref(child);
}

void turn_judge_design(Turn *turn, const Machine *machine, Bits cost)
{
    const Individual *rival = turn->fittest[MODEL_DESIGN];
    if (machine->states > turn->space->merged_states || (rival && rival->cost < cost))
        return;
    g_autoptr(Individual) child = individual_new(turn->space->tree, machine_copy(machine));
    child->model = MODEL_DESIGN;
    individual_set_cost(child, turn->space->tree, cost);
    if (!child->errors)
        turn_admit(turn, g_steal_pointer(&child));
}

void turn_judge(Turn *turn, Machine *machine)
{
    const SampleTree *tree = turn->space->tree;
    turn->meter.work += tree->size + 256 +
                        (machine ? 4 * (uint64_t)tree->size + individual_regularity_work(tree, machine) : 0);
    if (machine) {
        /* Busy states that are equal are seldom joined by the sampler, which moves one edge at a time. */
        g_autoptr(Machine) redundant = machine;
        machine = machine_minimise(redundant);
    }
    Individual *child = machine ? individual_new(tree, machine) : NULL;
    if (child && child->regular && turn->space->habits)
        turn_judge_design(turn, machine, child->cost);
    turn_admit(turn, child);
}

/* A child that outgrows this cannot replace its parent, and is not worth finishing. */
static uint32_t most_states(const Turn *turn)
{
    const SampleTree *tree = turn->space->tree;
    const Individual *parent = turn->fittest[MODEL_LABELS];
    uint32_t states = parent ? parent->machine->states : UINT32_MAX;
    if (parent && tree->model->noisy)
        states += 2 * turn->space->most_explaining_states;
    return MIN(states, MACHINE_MAX_TRANSITIONS / MAX(tree->inputs, 1));
}

void turn_remerge(Turn *turn, const Machine *guide, uint32_t states, uint32_t patience)
{
    Workshop *workshop = turn->workshop;
    if (!workshop->remerger)
        workshop->remerger = remerger_new(turn->space->tree);
    /* Merging the rest is dear, and far past the guess it only fits by chance. */
    RemergePlan plan = {states, turn->space->remerges ? patience : 0,
                        MIN(most_states(turn), 4 * states + 16)};
    turn_judge(turn, remerge(workshop->remerger, guide, &plan, &turn->random, &turn->meter));
}

void turn_regrow(Turn *turn, const Machine *guide, uint32_t states, uint32_t width)
{
    const SampleTree *tree = turn->space->tree;
    uint32_t most =
        MIN(states + states / 2 + 1, turn->habitual ? turn->space->merged_states : most_states(turn));
    BeamPlan plan = {&tree->model->tables, states, width, most, .likeliest = turn->habitual};
    /* A beam on labelled words that has not caught the target early seldom does so later. */
    if (!guide && tree->prefixes->kind == KIND_DFA)
        plan.wide_levels = 5 + states / 5;
    uint32_t threads = beam_threads(&plan, turn->threads);
    g_autofree Board **boards = g_new(Board *, threads);
    for (uint32_t worker = 0; worker < threads; worker++) {
        Board **board = &turn->workshop[worker].boards[BOARD_FOLD];
        boards[worker] = *board = *board ? *board : fold_board_new(tree);
        fold_board_load(*board, guide, turn->habitual ? states : 0);
    }
    /* About what loading a guide takes. What the board did before must not count. */
    turn->meter.work += guide ? 4 * WORK_PER_FOLDED_PAIR * (uint64_t)tree->size : 0;
    turn_judge(turn, beam_search(boards, threads, &plan, &turn->random, &turn->meter));
}

uint64_t turn_lane_work(const Turn *turn, uint64_t states)
{
    return 10 * states * states * turn->space->tree->inputs + turn->space->tree->size;
}

uint32_t turn_width(const Turn *turn, uint32_t states)
{
    uint64_t lanes = turn->quota / (*turn->memory ? *turn->memory : turn_lane_work(turn, states));
    return CLAMP(lanes, 1, WIDEST_BEAM);
}

void turn_note_width(Turn *turn, uint32_t width)
{
    *turn->memory = turn->meter.work / width + 1;
}
