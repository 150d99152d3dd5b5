#include "learn/evolve/walks/walk_search.h"

#include "learn/evolve/beam/beam.h"
#include "learn/evolve/constants.h"
#include "learn/evolve/variation.h"
#include "learn/evolve/walks/soft_walks.h"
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
    WalkGrowth growth = {guide, former, violation_cost, 2 * guide->states + LEAST_WALK_GUESS};
    growth.eagerness = (Bits)random_below(&turn->random, 2 * EAGER_BITS * BIT) - (Bits)EAGER_BITS * BIT;
    growth.strays = turn_happens(turn, 50);
    turn->meter.work += 4 * machine_transitions(guide);
    return walk_growth_run(fold_of(turn), &growth, &turn->meter) ? walk_fold_individual(fold_of(turn)) : NULL;
}

static Individual *cheapest(const Turn *turn)
{
    Individual *walks = turn->fittest[MODEL_WALKS], *draft = turn->fittest[MODEL_DRAFT];
    return individual_compare(turn->space->tree, turn->space->task->max_states, draft, walks) < 0 ? draft
                                                                                                  : walks;
}

/* Iterated local search: a child that costs b bits more takes its parent's place with a chance of 2^(-b /
 * heat). Each accepted word that should be rejected costs `surcharge` more than usual. Takes over `parent`.
 */
static void wander(Turn *turn, Individual *parent, Bits surcharge)
{
    const BitTables *tables = &turn->space->tree->model->tables;
    uint32_t heat = variation_scale(&turn->random, HOTTEST_BITS);
    turn_admit(turn, individual_ref(parent));
    while (parent && turn_goes_on(turn)) {
        g_autoptr(Machine) guide = variation_of_walks(parent, &turn->random);
        if (surcharge && parent->model == MODEL_DRAFT && turn_happens(turn, 50)) {
            machine_free(guide);
            guide = machine_copy(parent->machine);
            variation_forget_errors(guide, turn->space->tree, &turn->random, &turn->meter);
        }
        g_autoptr(Individual) child =
            grow(turn, guide, parent->machine, turn->space->walks->violation_cost + surcharge);
        if (!child)
            continue;
        turn_admit(turn, individual_ref(child));
        Bits loss = child->cost - parent->cost + ((Bits)child->errors - (Bits)parent->errors) * surcharge;
        if (random_below64(&turn->random, CERTAINTY) < chance_of_bits(tables, MAX(loss, 0) / heat))
            individual_assign(&parent, child);
    }
    individual_unref(parent);
}

void walk_search_begin(Turn *turn)
{
    Space *space = turn->space;
    turn->retires = true;
    Individual *first = NULL;
    space->walks = walks_estimate(space->tree, &first, &turn->meter);
    turn_admit(turn, first);
    const Individual *rival = turn->fittest[MODEL_LABELS];
    if (space->walks && rival)
        turn_admit(turn, grow(turn, rival->machine, NULL, space->walks->violation_cost));
}

void walk_search_mutate(Turn *turn)
{
    Individual *start = cheapest(turn), *rival = turn->fittest[MODEL_LABELS];
    bool losing = rival && rival->cost < start->cost;
    if (rival && (losing || rival->explains) &&
        turn_happens(turn, losing ? 100 - RIVAL_PERCENT : RIVAL_PERCENT))
        wander(turn, grow(turn, rival->machine, NULL, turn->space->walks->violation_cost), 0);
    else if (start->model == MODEL_WALKS || turn_happens(turn, 50))
        wander(turn, individual_ref(start), 0);
    else if (turn->fittest[MODEL_WALKS] && turn_happens(turn, 50))
        wander(turn, individual_ref(turn->fittest[MODEL_WALKS]), (Bits)BAN_BITS * BIT);
    else
        wander(turn, individual_ref(start), (Bits)BAN_BITS * BIT);
}

void walk_search_by_beam(Turn *turn)
{
    const Space *space = turn->space;
    const Individual *fittest = cheapest(turn);
    uint32_t states = MAX(fittest->machine->states, LEAST_WALK_GUESS), width = turn_width(turn, states);
    /* A guess of one state leaves the prior to the board. */
    BeamPlan plan = {&space->tree->model->tables, 1, width, space->walks->most_states, .likeliest = true};
    uint32_t threads = beam_threads(&plan, turn->threads);
    g_autofree Board **boards = g_new(Board *, threads);
    for (uint32_t worker = 0; worker < threads; worker++) {
        Board **board = &turn->workshop[worker].boards[BOARD_WALKS];
        boards[worker] = *board = *board ? *board : walk_board_new(space->walks);
    }
    g_autoptr(Machine) guide = beam_search(boards, threads, &plan, &turn->random, &turn->meter);
    turn_note_width(turn, width);
    Individual *child = guide ? grow(turn, guide, NULL, space->walks->violation_cost) : NULL;
    turn->quota = turn->meter.work + turn->meter.work / 2;
    wander(turn, child, 0);
}

void walk_search_soften(Turn *turn)
{
    const Walks *walks = turn->space->walks;
    uint64_t work = turn->quota * variation_scale(&turn->random, LONGEST_SOFTENING) / 4;
    g_autoptr(Machine) guide =
        soft_walks_resample(walks, cheapest(turn)->machine, work, &turn->random, &turn->meter);
    turn->hopeless = !guide;
    turn->quota = 2 * turn->meter.work;
    turn->meter.most_work += turn->quota;
    wander(turn, guide ? grow(turn, guide, NULL, walks->violation_cost) : NULL, 0);
}
