#pragma once

#include "base/random.h"
#include "learn/method.h"

/* Random sequences with random outputs, a share of them unknown. Unless `contradictory`, the outputs are
 * those of a random table of `states` states. */
typedef struct {
    Kind kind;
    uint32_t states, inputs, outputs, sequences, longest;
    double unknown;
    bool contradictory;
} SampleRecipe;

Sample *cook_sample(const SampleRecipe *recipe, Random *random);
Sample *shuffle_sample(const Sample *sample, Random *random);

/* Runs a registered method to its end. `settings` is NULL, or "NAME=VALUE" between blanks. */
Search *run_method(const char *name, const char *settings, Task task, SearchLimits limits);

void assert_same_tables(const Machine *a, const Machine *b);
