#include "learn/evolve/soften.h"

#include "automata/guesses.h"
#include "automata/simulate.h"
#include "learn/evolve/constants.h"
#include "learn/evolve/homing.h"
#include "learn/evolve/mutation.h"
#include "learn/evolve/variation.h"
#include "learn/soft/training.h"

/* The largest size that is affordable. Once that is larger than can be of use, any size up to there. */
static uint32_t choose_size(Turn *turn, const Individual *fittest)
{
    const PrefixTree *prefixes = turn->space->tree->prefixes;
    uint64_t enough = MAX(turn->space->most_explaining_states, LEAST_SOFT_ROOM);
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

/* Mends what the hard machine gets wrong. The fewer its errors, the more that is worth trying again.
 * Returns whether there was nothing to mend. */
static bool harden(Turn *turn, Training *training)
{
    const Space *space = turn->space;
    const Sample *sample = space->task->sample;
    g_autoptr(Machine) hard = weights_harden(training->weights);
    g_autoptr(Machine) draft = machine_without_guesses(hard, sample);
    uint64_t errors = simulate_errors(draft, sample).wrong_outputs;
    turn->meter.work += 4 * (uint64_t)sample->steps;
    if (errors <= space->tolerated_errors) {
        turn_remerge(turn, draft, draft->states, 0);
        return true;
    }
    uint64_t tries = MIN(MENDED_ERRORS / (errors - space->tolerated_errors), MOST_MENDINGS);
    for (uint32_t tried = 0;
         tried < MAX(tries, !space->homes && (training->rounds == 2 || training->stalled)); tried++)
        mutate_to_mend(turn, draft);
    return false;
}

/* Returns whether it has succeeded. One slip would derail the hard machine, so if need be it learns pieces.
 */
static bool home(Turn *turn, Training *training)
{
    g_autoptr(Machine) hard = weights_harden(training->weights);
    g_autoptr(Machine) core = machine_with_guesses(hard);
    homing_lead_into(turn, core);
    if (!homing_has_succeeded(turn->space, turn->fittest[MODEL_LABELS])) {
        g_autofree uint32_t *sure_states = training_decode(training);
        homing_by_states(turn, sure_states, training->weights->states);
    }
    return homing_has_succeeded(turn->space, turn->fittest[MODEL_LABELS]);
}

static void train_one(Turn *turn, uint32_t states)
{
    g_autoptr(Training) training =
        training_new(turn->space->tree->prefixes, states, &turn->random, &turn->meter);
    for (bool done = false; !done && training_round(training);)
        if (training_has_caught_on(training)) {
            done = harden(turn, training);
            /* Under noise, a long sequence fits from a wrong start too. */
            if (turn->space->homes && (!done || turn->space->tree->model->noisy))
                done |= home(turn, training);
        }
}

void soften(Turn *turn)
{
    g_autoptr(Individual) fittest = g_steal_pointer(&turn->fittest[MODEL_LABELS]);
    turn->hopeless = individual_explains(fittest) && !turn->space->homes &&
                     training_work(turn->space->tree->prefixes, fittest->machine->states) > QUICK_SOFTENING;
    if (turn->hopeless)
        return;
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
