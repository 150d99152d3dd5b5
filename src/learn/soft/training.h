#pragma once

#include "learn/meter.h"
#include "learn/soft/expectation.h"

/* One soft machine on its way from random weights to a sample. An evaluation is one update of the weights. */
typedef struct {
    Weights *weights;
    Windows *windows;
    Expectation expectation;
    Random *random;
    Meter *meter;
    uint32_t rounds, idle; /* those that made no headway */
    double loss;           /* bits for each known output, in the latest updates */
    bool stalled;
} Training;

/* The sizes worth trying, from the smallest up: the one after `states`, or 0 if that would be too large. */
uint32_t training_next_size(const PrefixTree *tree, uint32_t states);

/* About the work of the first round. */
uint64_t training_work(const PrefixTree *tree, uint32_t states);

/* `states` is a multiple of SOFT_LANES. Half of the trainings pool the rows of each state. */
Training *training_new(const PrefixTree *tree, uint32_t states, Random *random, Meter *meter);
void training_free(Training *training);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Training, training_free)

/* The first round learns from small batches. Each later one splits the states, and learns from large batches.
 * Returns false, with nothing new to harden, once the rounds have stopped paying or the meter stops. */
bool training_round(Training *training);

/* Whether the machine foretells the outputs far better than their frequencies do. */
bool training_has_caught_on(const Training *training);

/* By node of the tree: the state that the machine is in, or NONE if in doubt. The caller frees them. */
uint32_t *training_decode(Training *training);
