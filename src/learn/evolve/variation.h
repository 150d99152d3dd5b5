#pragma once

#include "base/random.h"
#include "learn/evolve/individual.h"
#include "learn/meter.h"

/* A child starts as a guide: a copy of its parent with some transitions forgotten, that is, undefined. */

/* Forgets about `count` transitions, mostly the least busy, and every way into one seldom visited state. */
void variation_forget(Machine *guide, const Individual *parent, uint32_t count, Random *random);

/* For a parent that makes errors: a guide in which the last few steps before one of them lead through copies
 * of their states, so that the sequences that come this way can answer differently. NULL if it makes none. */
Machine *variation_split(const SampleTree *tree, const Individual *parent, Random *random);

/* Makes `guide` agree with the sample as far as it follows it, by forgetting a seldom used transition on the
 * way to each wrong output. */
void variation_forget_errors(Machine *guide, const SampleTree *tree, Random *random, Meter *meter);

/* A guide in which all ways into a seldom visited state lead to the state most like it. */
Machine *variation_join(const Individual *parent, Random *random);

/* For a machine of walks: joins two similar states, or forgets rare or random transitions, a state, or a
 * path. */
Machine *variation_of_walks(const Individual *parent, Random *random);

/* From 1 to `most`, each power of two about as likely as any other. */
uint32_t variation_scale(Random *random, uint32_t most);
