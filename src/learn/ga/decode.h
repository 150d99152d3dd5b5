#pragma once

#include "automata/sample.h"
#include "learn/ga/kernel/fitness.h"

/* Fails when the outputs are too many for a gene. */
Tape *tape_from_sample(const Sample *sample, GError **error);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tape, tape_free)

/* The complete machine that a genome stands for. States that the sample never reaches are cut off, by
 * leading the transitions into them to the initial state. */
Machine *genome_decode(const Objective *objective, const Gene *genome, const Sample *sample);

/* Merges the states that are equivalent once each slot has its majority output. */
void genome_merge_equivalent(const Objective *objective, Gene *genome, const Sample *sample);
