#pragma once

#include "base/random.h"
#include "learn/evolve/individual.h"

/* A child starts as a guide: a copy of its parent with some transitions forgotten, that is, undefined. */

/* Forgets about `count` transitions, mostly the least busy, and every way into one seldom visited state. */
void variation_forget(Machine *guide, const Individual *parent, uint32_t count, Random *random);

/* For a parent that makes errors: a guide in which the last few steps before one of them lead through copies
 * of their states, so that the sequences that come this way can answer differently. NULL if it makes none. */
Machine *variation_split(const SampleTree *tree, const Individual *parent, Random *random);

/* From 1 to `most`, each power of two about as likely as any other. */
uint32_t variation_scale(Random *random, uint32_t most);
