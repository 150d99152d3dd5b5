#include "learn/evolve/soften.h"

#include "automata/guesses.h"
#include "learn/evolve/constants.h"
#include "learn/evolve/homing.h"
#include "learn/evolve/mutation.h"
#include "learn/evolve/variation.h"
#include <stdio.h> // DEBUG
#include "automata/simulate.h" // DEBUG
#include "learn/soft/training.h"

/* The largest size that is affordable. Once that is larger than can be of use, any size up to there. */
static uint32_t choose_size(Turn *turn, const Individual *fittest)
{
    const PrefixTree *prefixes = turn->space->tree->prefixes;
    uint64_t enough = turn->space->most_explaining_states;
    if (individual_explains(fittest))
        enough = MIN(enough, (uint64_t)SOFT_ROOM * fittest->machine->states);
    uint32_t sizes[32], count = 0;
    for (uint32_t states = 0; states < enough && (states = training_next_size(prefixes, states));) {
        if (count && training_work(prefixes, states) > 2 * turn->quota) {
            turn->quota = 0;
            return sizes[count - 1];
        }
        sizes[count++] = states;
    }
    return count ? sizes[count - variation_scale(&turn->random, count)] : 0;
}

static void harden(Turn *turn, const Training *training)
{
    const Space *space = turn->space;
    g_autoptr(Machine) hard = weights_harden(training->weights);
    g_autoptr(Machine) guide = machine_without_guesses(hard, space->task->sample);
    turn->meter.work += 4 * (uint64_t)space->task->sample->steps;
    if (!space->tree->model->noisy)
        variation_forget_errors(guide, space->tree, &turn->meter);
    turn_remerge(turn, guide, guide->states, LONGEST_REPAIR / 4);
    if (getenv("DEBUG") && atoi(getenv("DEBUG")) > 1) fprintf(stderr, "  used %u errors %lu guide %u child %u work %.0fM\n", hard->states, simulate_errors(hard, space->task->sample).wrong_outputs, guide->states, turn->fittest[0] ? turn->fittest[0]->machine->states : 0, turn->meter.work / 1e6); // DEBUG
}

static void train_one(Turn *turn, uint32_t states)
{
    g_autoptr(Training) training = training_new(turn->space->tree->prefixes, states, &turn->random, &turn->meter);
    while (training_round(training) && training_has_caught_on(training)) {
        if (turn->space->homes) {
            g_autofree uint32_t *sure_states = training_decode(training);
            homing_by_states(turn, sure_states, states);
        } else {
            harden(turn, training);
        }
        if (turn->space->homes && individual_explains(turn->fittest[MODEL_LABELS]))
            break;
        /* Further rounds only add states, which is of no use to a machine that has lost nothing. */
        const Individual *child = turn->fittest[MODEL_LABELS];
        if (individual_explains(child) && child->machine->states <= states / 2 + 1 && !child->weak)
            break;
    }
}

void soften(Turn *turn)
{
    g_autoptr(Individual) fittest = g_steal_pointer(&turn->fittest[MODEL_LABELS]);
    while (!individual_explains(turn->fittest[MODEL_LABELS]) && turn_goes_on(turn)) {
        uint32_t states = choose_size(turn, fittest);
        turn->retires = !states;
        if (!states)
            return;
        turn->meter.most_work += OVERDRAFT * training_work(turn->space->tree->prefixes, states);
        train_one(turn, states);
    }
    if (individual_explains(fittest)) {
        turn->quota = turn->meter.work + turn->meter.work / 2;
        mutate_in_all_ways(turn);
    }
}
