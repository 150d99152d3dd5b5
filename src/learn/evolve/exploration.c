#include "learn/evolve/exploration.h"

#include "learn/evolve/beam/beam.h"
#include "learn/evolve/beam/core_search.h"
#include "learn/evolve/constants.h"
#include "learn/evolve/mutation.h"
#include "learn/evolve/variation.h"
enum { SWEEP_WORK_PER_STEP = 32 };

/* A machine that fits by chance is about as large as the sample can explain, and the target is smaller. A
 * guess that is too low does little harm, and one that is too high is dear. */
static uint32_t largest_guess(const Turn *turn)
{
    const Individual *fittest = turn->fittest[MODEL_LABELS];
    uint64_t states = turn->space->most_explaining_states;
    if (fittest && !turn->space->tree->model->noisy)
        states = MIN(states, fittest->machine->states);
    else if (individual_explains(fittest))
        states = MIN(states, 4 * (uint64_t)fittest->machine->states);
    while (states > 8 && turn_lane_work(turn, states) > 8 * turn->quota)
        states -= states / 8;
    return states;
}

static uint32_t within_bound(const Turn *turn, uint32_t states)
{
    uint32_t bound = turn->space->task->max_states;
    return MAX(bound ? MIN(states, bound) : states, 2);
}

/* A target that is hard to find for lack of data is not far below the largest guess. Within `spread` percent.
 */
static uint32_t large_guess(Turn *turn, uint32_t percent, uint32_t spread)
{
    uint64_t drawn = percent * (100 - spread + random_below(&turn->random, 2 * spread + 1));
    return within_bound(turn, largest_guess(turn) * drawn / 10000);
}

static uint32_t any_guess(Turn *turn)
{
    return within_bound(turn, 1 + variation_scale(&turn->random, largest_guess(turn)));
}

static void remerge_bare_tree(Turn *turn)
{
    const SampleTree *tree = turn->space->tree;
    /* Designed machines are so predictable that a wrong one explains much, whatever the size of the right
     * one. */
    bool vague = tree->model->noisy || individual_explains(turn->fittest[MODEL_LABELS]);
    /* A consistent machine that explains the sample bounds the guess, and the target is not far below it. */
    uint32_t percent = vague && !tree->model->noisy ? 100 : REMERGE_GUESS;
    uint32_t states =
        turn_happens(turn, ANY_GUESS_PERCENT << vague) ? any_guess(turn) : large_guess(turn, percent, 25);
    uint64_t sweeps = turn->quota / (SWEEP_WORK_PER_STEP * (uint64_t)tree->size);
    /* Under noise no plain merging has been tried, and on a rich sample it is enough. */
    bool greedy = tree->model->noisy && turn_happens(turn, ANY_GUESS_PERCENT);
    turn_remerge(turn, NULL, states,
                 greedy ? 0 : CLAMP(sweeps, 4, tree->model->noisy ? NOISY_IDLE_SWEEPS : MOST_IDLE_SWEEPS));
}

static void probe(Turn *turn)
{
    uint32_t states = any_guess(turn);
    uint64_t widest = turn->quota / 2 / turn_lane_work(turn, states);
    uint32_t allowed = individual_explains(turn->fittest[MODEL_LABELS]) ? WIDEST_PROBE : 1;
    turn_regrow(turn, NULL, states, variation_scale(&turn->random, CLAMP(widest, allowed, WIDEST_BEAM)));
}

static void explore(Turn *turn, void (*make_child)(Turn *))
{
    bool explained = individual_explains(turn->fittest[MODEL_LABELS]);
    while (individual_explains(turn->fittest[MODEL_LABELS]) == explained && turn_goes_on(turn))
        make_child(turn);
}

void explore_by_remerging(Turn *turn)
{
    explore(turn, remerge_bare_tree);
}

void explore_by_probing(Turn *turn)
{
    explore(turn, probe);
}

void explore_from_core(Turn *turn)
{
    Space *space = turn->space;
    uint32_t states = large_guess(turn, CORE_GUESS, 10);
    if (!space->cores)
        space->cores = core_search_new(space->tree, states, turn->threads);
    CoreOutcome outcome = CORE_SOUGHT;
    g_autoptr(Machine) core = core_search_run(space->cores, turn->quota, &outcome, &turn->meter);
    /* Even an ample core has a few wrong merges, which only the sampler can take back. */
    if (outcome != CORE_SOUGHT)
        turn_remerge(turn, core, states, FINISHING_SWEEPS);
    if (outcome == CORE_EXHAUSTED ||
        (outcome == CORE_AMPLE && individual_explains(turn->fittest[MODEL_LABELS])))
        g_clear_pointer(&space->cores, core_search_free);
}

void explore_by_beam(Turn *turn)
{
    uint32_t states = turn->space->tree->prefixes->kind == KIND_DFA ? large_guess(turn, WORD_BEAM_GUESS, 10)
                                                                    : large_guess(turn, BEAM_GUESS, 25);
    uint32_t width = turn_width(turn, states);
    turn_regrow(turn, NULL, states, width);
    turn_note_width(turn, width);
}

static void explore_either_way(Turn *turn)
{
    const Space *space = turn->space;
    (space->regrows && (!space->remerges || turn_happens(turn, 25)) ? probe : remerge_bare_tree)(turn);
}

void explore_and_improve(Turn *turn)
{
    individual_assign(&turn->fittest[MODEL_LABELS], NULL);
    turn->quota *= 3;
    explore(turn, explore_either_way);
    turn->hopeless = !individual_explains(turn->fittest[MODEL_LABELS]);
    mutate_in_all_ways(turn);
}
