#include "learn/soft/weights.h"

#include "automata/join.h"
#include "learn/soft/constants.h"
#include "learn/soft/pooling.h"

#include <stdlib.h>
#include <string.h>

float *weights_allocate(size_t count)
{
    size_t bytes = (count / SOFT_LANES + 1) * sizeof(Floats);
    float *floats = aligned_alloc(sizeof(Floats), bytes);
    if (!floats)
        g_error("failed to allocate %zu bytes", bytes);
    return memset(floats, 0, bytes);
}

static float uniform(Random *random)
{
    return (float)(random_below(random, 1 << 16) + 1) / (1 << 16);
}

/* The first of the rows whose outputs a label competes with. */
static size_t first_row(const Weights *weights, uint32_t label)
{
    uint32_t input = weights->tree->labels[label].input;
    return input == NONE ? 0 : (size_t)input * weights->states;
}

static void update_outputs(Weights *weights, float memory)
{
    size_t states = weights->states, labels = weights->tree->label_count;
    memset(weights->totals, 0, weights->rows * sizeof *weights->totals);
    for (size_t label = 0; label < labels; label++) {
        float *totals = weights->totals + first_row(weights, label);
        for (size_t state = 0, at = label * states; state < states; state++, at++) {
            weights->sightings[at] =
                weights->sightings[at] * memory + weights->output_uses[at] + SOFT_PSEUDOCOUNT / 4;
            totals[state] += weights->sightings[at];
        }
    }
    for (size_t label = 0; label < labels; label++) {
        const float *totals = weights->totals + first_row(weights, label);
        for (size_t state = 0, at = label * states; state < states; state++, at++)
            weights->output[at] = weights->sightings[at] / totals[state];
    }
    memset(weights->output_uses, 0, (labels + 1) * states * sizeof *weights->output_uses);
}

static void update_row(Weights *weights, size_t row, float memory, bool hastened)
{
    size_t blocks = weights->states / SOFT_LANES;
    Floats *next = (Floats *)weights->next + row * blocks,
           *slope = (Floats *)weights->next_slope + row * blocks;
    Floats plain = {0}, squared = {0}, total = {0};
    for (size_t block = 0; block < blocks; block++) {
        Floats expected = next[block] * slope[block];
        plain += expected;
        if (hastened)
            expected *= slope[block];
        slope[block] = expected;
        squared += slope[block];
    }
    float scale = floats_sum(&plain) / (floats_sum(&squared) + 1e-20F), kept = weights->uses[row] * memory;
    float floor = SOFT_PSEUDOCOUNT * (1 - memory) / (float)weights->states;
    for (size_t block = 0; block < blocks; block++) {
        total += next[block] = next[block] * kept + slope[block] * scale + floor;
        slope[block] = (Floats){0};
    }
    weights->uses[row] = floats_sum(&total);
    for (size_t block = 0; block < blocks; block++)
        next[block] *= 1 / weights->uses[row];
}

void weights_update(Weights *weights, float memory, bool hastened)
{
    for (size_t row = 0; row < weights->rows; row++)
        update_row(weights, row, memory, hastened);
    if (weights->pooling > 0) {
        pooling_mix_targets(weights, weights->pooling * (1 - memory));
        pooling_add_outputs(weights, weights->pooling * (1 - memory));
    }
    update_outputs(weights, memory);
}

Weights *weights_new(const PrefixTree *tree, uint32_t states, Random *random)
{
    size_t rows = (size_t)MAX(tree->inputs->size, 1) * states, outputs = (size_t)tree->label_count * states;
    Weights *weights = g_new(Weights, 1);
    *weights = (Weights){
        .tree = tree,
        .states = states,
        .rows = rows,
        .next = weights_allocate(rows * states),
        .uses = weights_allocate(rows),
        .output = weights_allocate(outputs + states),
        .sightings = weights_allocate(outputs),
        .next_slope = weights_allocate(rows * states),
        .output_uses = weights_allocate(outputs + states),
        .totals = weights_allocate(rows),
    };
    for (size_t at = 0; at < rows * states; at++) {
        weights->next[at] = uniform(random);
        weights->next_slope[at] = 1;
    }
    for (size_t at = 0; at < outputs + states; at++) {
        weights->output[at] = 1;
        weights->output_uses[at] = uniform(random);
    }
    weights_update(weights, 0, false);
    memset(weights->uses, 0, rows * sizeof *weights->uses);
    memset(weights->sightings, 0, outputs * sizeof *weights->sightings);
    return weights;
}

void weights_free(Weights *weights)
{
    if (!weights)
        return;
    free(weights->next);
    free(weights->uses);
    free(weights->output);
    free(weights->sightings);
    free(weights->next_slope);
    free(weights->output_uses);
    free(weights->totals);
    g_free(weights);
}

static uint32_t likeliest_target(const Weights *weights, size_t row)
{
    const float *next = weights->next + row * weights->states;
    uint32_t best = 0;
    for (uint32_t target = 1; target < weights->states; target++)
        best = next[target] > next[best] ? target : best;
    return best;
}

/* By state: its steps, and about how many of them it gets wrong. */
static void take_census(const Weights *weights, float *visits, float *doubt)
{
    size_t states = weights->states;
    for (size_t row = 0; row < weights->rows; row++) {
        visits[row % states] += weights->uses[row];
        doubt[row % states] +=
            weights->uses[row] * (1 - weights->next[row * states + likeliest_target(weights, row)]);
    }
    for (size_t at = 0; at < weights->tree->label_count * states; at++)
        doubt[at % states] += weights->sightings[at] * (1 - weights->output[at]);
}

/* By state: its twin, or NONE. */
static uint32_t *choose_twins(const Weights *weights)
{
    uint32_t states = weights->states, *twins = g_new(uint32_t, states);
    g_autofree float *visits = g_new0(float, states), *doubt = g_new0(float, states);
    take_census(weights, visits, doubt);
    float idle = 0;
    for (uint32_t state = 0; state < states; state++) {
        idle += visits[state] / (float)states / SOFT_IDLE;
        twins[state] = NONE;
    }
    for (uint32_t twin = 1; twin < states; twin++) {
        uint32_t best = NONE;
        for (uint32_t state = 0; state < states && visits[twin] < idle; state++)
            if (visits[state] >= idle && twins[state] == NONE && (best == NONE || doubt[state] > doubt[best]))
                best = state;
        if (best != NONE)
            twins[best] = twin;
    }
    return twins;
}

/* Shares each way into a state that has a twin between the two, the twin getting about `share`. */
static void share_targets(const Weights *weights, float *next, const uint32_t *twins, float share,
                          Random *random)
{
    for (uint32_t target = 0; target < weights->states; target++) {
        if (twins[target] == NONE)
            continue;
        float chance = next[target] + next[twins[target]];
        float moved = share + (uniform(random) - 0.5F) * 1.9F * MIN(share, 1 - share);
        next[twins[target]] = chance * moved;
        next[target] = chance * (1 - moved);
    }
}

void weights_split_states(Weights *weights, Random *random)
{
    size_t states = weights->states;
    g_assert(states > 0);
    g_autofree uint32_t *twins = choose_twins(weights);
    g_autofree bool *is_twin = g_new0(bool, states);
    for (size_t state = 0; state < states; state++)
        if (twins[state] != NONE)
            is_twin[twins[state]] = true;
    for (size_t row = 0; row < weights->rows; row++) {
        size_t state = row % states;
        float *next = weights->next + row * states;
        if (twins[state] != NONE) {
            size_t copy = row - state + twins[state];
            weights->uses[copy] = weights->uses[row] /= 2;
            share_targets(weights, memcpy(weights->next + copy * states, next, states * sizeof *next), twins,
                          1 - SOFT_CROSSING, random);
        }
        if (!is_twin[state])
            share_targets(weights, next, twins, twins[state] == NONE ? 0.5F : SOFT_CROSSING, random);
    }
    for (size_t at = 0; at < weights->tree->label_count * states; at++) {
        uint32_t twin = twins[at % states];
        if (twin == NONE)
            continue;
        float moved = weights->sightings[at] * (0.25F + uniform(random) / 2);
        weights->sightings[at - at % states + twin] = moved;
        weights->sightings[at] -= moved;
    }
    update_outputs(weights, 1);
}

Machine *weights_harden(const Weights *weights)
{
    const PrefixTree *tree = weights->tree;
    size_t states = weights->states;
    Machine *machine = machine_new(tree->kind, states, tree->inputs, tree->outputs);
    machine->support = g_new(uint32_t, machine_transitions(machine) + 1);
    for (size_t row = 0; row < machine_transitions(machine); row++) {
        size_t transition = machine_transition(machine, row % states, row / states);
        machine->support[transition] = (uint32_t)(weights->uses[row] / SOFT_USED);
        if (machine->support[transition])
            machine->next[transition] = likeliest_target(weights, row);
    }
    g_autofree float *best = g_new0(float, machine_slots(machine));
    for (size_t at = 0; at < tree->label_count * states; at++) {
        const Label *label = &tree->labels[at / states];
        size_t slot =
            label->input == NONE ? at % states : machine_transition(machine, at % states, label->input);
        if (weights->sightings[at] > MAX(best[slot], SOFT_USED / 2)) {
            best[slot] = weights->sightings[at];
            machine->output[slot] = label->output;
        }
    }
    g_autoptr(Machine) redundant = machine;
    return machine_join_compatible(redundant);
}
