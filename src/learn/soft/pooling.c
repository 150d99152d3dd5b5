#include "learn/soft/pooling.h"

static void add_scaled(float *sum, const float *row, float factor, size_t length)
{
    for (size_t i = 0; i < length; i++)
        sum[i] += factor * row[i];
}

void pooling_mix_targets(Weights *weights, float added)
{
    size_t states = weights->states;
    g_autofree float *pooled = g_new0(float, states *states), *totals = g_new0(float, states);
    for (size_t row = 0; row < weights->rows; row++) {
        add_scaled(pooled + row % states * states, weights->next + row * states, weights->uses[row], states);
        totals[row % states] += weights->uses[row];
    }
    for (size_t row = 0; row < weights->rows; row++) {
        float share = added / (weights->uses[row] + added), *next = weights->next + row * states;
        add_scaled(next, next, -share, states);
        add_scaled(next, pooled + row % states * states, share / totals[row % states], states);
    }
}

void pooling_add_outputs(Weights *weights, float added)
{
    const PrefixTree *tree = weights->tree;
    size_t states = weights->states;
    g_autofree float *by_output = g_new0(float, (tree->outputs->size + 1) * states);
    float *totals = by_output + tree->outputs->size * states;
    for (size_t label = 0; label < tree->label_count; label++) {
        add_scaled(by_output + tree->labels[label].output * states, weights->output_uses + label * states, 1,
                   states);
        add_scaled(totals, weights->output_uses + label * states, 1, states);
    }
    for (size_t at = 0; at < tree->label_count * states; at++)
        weights->output_uses[at] += added *
                                    by_output[tree->labels[at / states].output * states + at % states] /
                                    (totals[at % states] + 1);
}
