#include "learn/evolve/walks/walk_search.h"

#include "learn/evolve/beam/beam.h"
#include "learn/evolve/constants.h"
#include "learn/evolve/variation.h"
#include "learn/evolve/walks/walk_board.h"
#include "learn/evolve/walks/walks.h"

static WalkFold *fold_of(Turn *turn)
{
    if (!turn->workshop->walk_fold)
        turn->workshop->walk_fold = walk_fold_new(turn->space->walks, false);
    return turn->workshop->walk_fold;
}

static Individual *grow(Turn *turn, const Machine *guide, const Machine *former, Bits violation_cost)
{
    WalkGrowth growth = {guide, former, violation_cost, random_below(&turn->random, WALK_JITTER_BITS * BIT),
                         2 * guide->states + LEAST_WALK_GUESS};
    turn->meter.work += 4 * machine_transitions(guide);
    return walk_growth_run(fold_of(turn), &growth, &turn->random, &turn->meter)
               ? walk_fold_individual(fold_of(turn))
               : NULL;
}

/* Only a machine that accepts no rejected word may be an answer. One that does loses transitions on the way of
 * those words, and grows again under a ban. */
static void admit(Turn *turn, Individual *child)
{
    const Space *space = turn->space;
    if (individual_compare(space->tree, space->task->max_states, child, turn->fittest[MODEL_WALKS]) > 0)
        return;
    if (!child->errors || space->tree->model->noisy) {
        turn_admit(turn, individual_ref(child));
        return;
    }
    g_autoptr(Machine) guide = machine_copy(child->machine);
    variation_forget_errors(guide, space->tree, &turn->meter);
    g_autoptr(Individual) mended = grow(turn, guide, NULL, (Bits)BAN_BITS * BIT);
    if (mended && !mended->errors)
        turn_admit(turn, g_steal_pointer(&mended));
}

/* A child that costs b bits more takes its parent's place with a chance of 2^-b. Takes over `parent`. */
static void wander(Turn *turn, Individual *parent)
{
    const BitTables *tables = &turn->space->tree->model->tables;
    while (parent && turn_goes_on(turn)) {
        g_autoptr(Machine) guide = variation_of_walks(parent, &turn->random);
        g_autoptr(Individual) child = grow(turn, guide, parent->machine, turn->space->walks->violation_cost);
        if (!child || random_below64(&turn->random, CERTAINTY) >=
                          chance_of_bits(tables, MAX(child->cost - parent->cost, 0)))
            continue;
        if (child->cost != parent->cost)
            admit(turn, child);
        individual_assign(&parent, child);
    }
    individual_unref(parent);
}

void walk_search_begin(Turn *turn)
{
    Space *space = turn->space;
    turn->retires = true;
    turn->meter.most_work = 0;
    space->walks = walks_estimate(space->tree, &space->wanderer, &turn->random, &turn->meter);
    if (space->wanderer)
        admit(turn, space->wanderer);
}

void walk_search_mutate(Turn *turn)
{
    Individual *fittest = turn->fittest[MODEL_WALKS];
    wander(turn, individual_ref(fittest ? fittest : turn->space->wanderer));
}

void walk_search_by_beam(Turn *turn)
{
    const Space *space = turn->space;
    const Individual *fittest = turn->fittest[MODEL_WALKS] ? turn->fittest[MODEL_WALKS] : space->wanderer;
    uint32_t states = MAX(fittest->machine->states, LEAST_WALK_GUESS), width = turn_width(turn, states);
    BeamPlan plan = {&space->tree->model->tables, states, width, MIN(2 * states, space->walks->most_states),
                     LARGEST_BEAM_BATCH, .likeliest = true};
    uint32_t threads = beam_threads(&plan, turn->threads);
    g_autofree Board **boards = g_new(Board *, threads);
    for (uint32_t worker = 0; worker < threads; worker++) {
        Board **board = &turn->workshop[worker].boards[BOARD_WALKS];
        boards[worker] = *board = *board ? *board : walk_board_new(space->walks);
    }
    g_autoptr(Machine) guide = beam_search(boards, threads, &plan, &turn->random, &turn->meter);
    turn_note_width(turn, width);
    Individual *child = guide ? grow(turn, guide, NULL, space->walks->violation_cost) : NULL;
    if (child)
        admit(turn, child);
    turn->quota = turn->meter.work + turn->meter.work / 2;
    wander(turn, child);
}
