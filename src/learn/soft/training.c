#include "learn/soft/training.h"

#include <math.h>

enum { PRODUCTS_PER_WORK = 8 };

uint32_t training_next_size(const PrefixTree *tree, uint32_t states)
{
    uint64_t next = states + SOFT_LANES * (states / (3 * SOFT_LANES) + 1);
    bool fits = next * next * tree->inputs->size <= SOFT_MOST_WEIGHTS &&
                next * tree->label_count <= SOFT_MOST_WEIGHTS;
    return fits && tree->label_count ? next : 0;
}

uint64_t training_work(const PrefixTree *tree, uint32_t states)
{
    uint64_t steps = (uint64_t)SOFT_FIRST_UPDATES * MIN((uint64_t)states * tree->inputs->size, tree->nodes);
    return steps * (2 * states + 8) * (states / SOFT_LANES + 1) / PRODUCTS_PER_WORK;
}

Training *training_new(const PrefixTree *tree, uint32_t states, Random *random, Meter *meter)
{
    Training *training = g_new(Training, 1);
    *training =
        (Training){weights_new(tree, states, random), windows_new(tree), .random = random, .meter = meter};
    if (tree->inputs->size > 2 && random_below(random, 2))
        training->weights->pooling = SOFT_POOLING;
    expectation_init(&training->expectation, states);
    meter->work += 2 * training->windows->steps;
    return training;
}

void training_free(Training *training)
{
    if (!training)
        return;
    weights_free(training->weights);
    windows_free(training->windows);
    expectation_clear(&training->expectation);
    g_free(training);
}

/* Takes in windows until they hold `wanted` known outputs, or all have had a turn. Returns how many. */
static uint64_t take_batch(Training *training, uint64_t wanted)
{
    Expectation *expectation = &training->expectation;
    uint64_t known = 0;
    for (uint32_t dealt = 0; dealt < training->windows->count && known < wanted; dealt++) {
        TraceWindow window;
        windows_deal(training->windows, training->random, &window);
        expectation->products = 0;
        expectation_add(expectation, training->weights, &window);
        known += window.known;
        training->meter->work += expectation->products / PRODUCTS_PER_WORK + 4 * (uint64_t)window.steps;
        if (!meter_spend(training->meter, 0))
            break;
    }
    return known;
}

/* Returns the loss in the last quarter of the updates. */
static double train(Training *training, uint32_t updates, uint32_t batch, float memory, bool hastened)
{
    Weights *weights = training->weights;
    uint64_t known = 0;
    for (uint32_t update = 0; update < updates && meter_spend(training->meter, 1); update++) {
        if (update == updates - updates / 4) {
            training->expectation.loss = 0;
            known = 0;
        }
        known += take_batch(training, batch * weights->rows);
        weights_update(weights, memory, hastened);
        training->meter->work += (weights->rows * (weights->states + 32) / 4) +
                                 (uint64_t)weights->tree->label_count * weights->states / 2;
    }
    return training->expectation.loss / (double)MAX(known, 1);
}

bool training_has_caught_on(const Training *training)
{
    return training->loss < SOFT_CAUGHT_ON * training->windows->entropy;
}

bool training_round(Training *training)
{
    if (training->stalled)
        return false;
    double before = training->loss;
    if (training->rounds++) {
        weights_split_states(training->weights, training->random);
        train(training, SOFT_LATER_UPDATES, SOFT_LATER_BATCH, 0, true);
        training->loss = train(training, SOFT_SETTLING_UPDATES, SOFT_LATER_BATCH, SOFT_LONG_MEMORY, true);
    } else {
        training->loss = train(training, SOFT_FIRST_UPDATES, 1, SOFT_MEMORY, false);
        before = INFINITY;
    }
    training->stalled = (training->rounds > 1 && !training_has_caught_on(training)) ||
                        (training->idle += training->loss > SOFT_HEADWAY * before) > 1 ||
                        training->rounds > SOFT_MOST_SPLITS;
    return !training->meter->stopped;
}

uint32_t *training_decode(Training *training)
{
    uint32_t *states = g_new0(uint32_t, training->windows->tree->nodes);
    training->expectation.sure_state = states;
    training->windows->dealt = 0;
    take_batch(training, UINT64_MAX);
    weights_update(training->weights, 0, false);
    training->expectation.sure_state = NULL;
    return states;
}
