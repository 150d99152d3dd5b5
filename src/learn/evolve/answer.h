#pragma once

#include "base/random.h"
#include "learn/evolve/individual.h"

/* The individual's machine, with a guess for each transition that the sample never takes: what its state
 * does on most inputs, or what most states do on its input, whichever is the firmer habit. A DFA is left to
 * reject what it cannot follow. The caller frees it. */
Machine *answer_with_guesses(const Individual *individual);

/* Of equally small machines, the one that agrees most with the others on random sequences shaped like the
 * sample's. If they are a fair draw of the possible targets, it has the fewest expected errors. */
const Individual *answer_most_central(Individual *const *peers, uint32_t count, const Sample *sample,
                                      Random *random);
