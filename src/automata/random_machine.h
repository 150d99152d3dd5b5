#pragma once

#include "automata/machine.h"
#include "base/random.h"

/* A complete minimal machine with exactly `states` states and numbered symbols. Mealy and Moore machines
 * get a random spanning tree and uniform other edges; DFAs follow Abbadingo's generator and ignore
 * `outputs`. Fails on a shape that no minimal machine has, or that is past the limits. */
Machine *random_machine(Kind kind, uint32_t states, uint32_t inputs, uint32_t outputs, Random *random,
                        GError **error);

typedef enum { GENERATOR_UNIFORM, GENERATOR_FOREST_FIRE } Generator;

/* "uniform", which is `random_machine`, "forest-fire", then NULL. */
const char *generator_name(size_t generator);

/* The same for any generator, and its checks without the work. */
Machine *generator_draw(Generator generator, Kind kind, uint32_t states, uint32_t inputs, uint32_t outputs,
                        Random *random, GError **error);
bool generator_check(Generator generator, Kind kind, uint32_t states, uint32_t inputs, uint32_t outputs,
                     GError **error);

/* 2 log2(states) - 2, rounded: the depth of Abbadingo's targets. Its words are up to 5 longer. */
uint32_t abbadingo_depth(uint32_t states);
