#pragma once

#include "base/random.h"
#include "learn/evolve/individual.h"

/* A child starts as a guide: a copy of its parent with some transitions forgotten, that is, undefined. */

/* Forgets about `count` transitions, mostly the least busy, and every way into one seldom visited state. */
void variation_forget(Machine *guide, const Individual *parent, uint32_t count, Random *random);

/* Forgets the transitions on which `mate` disagrees, when each state is paired with the one of `mate` that
 * most of its steps are in. Returns how many. */
uint32_t variation_cross(Machine *guide, const SampleTree *tree, const Individual *mate);

/* Starts from the other state that answers the beginnings of the sequences best. Machines forget where they
 * started, so a wrong one often has a right core. The guide may then contradict the sample. */
void variation_move_start(Machine *guide, const SampleTree *tree, Random *random);

/* From 1 to `most`, each power of two about as likely as any other. */
uint32_t variation_scale(Random *random, uint32_t most);
