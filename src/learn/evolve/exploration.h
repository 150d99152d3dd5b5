#pragma once

#include "learn/evolve/turn.h"

/* Children that start from the bare tree and a guess at the target's size. A turn ends early with the first
 * machine that explains the sample. */

void explore_by_remerging(Turn *turn);
/* Narrow beams, for guesses of any size. */
void explore_by_probing(Turn *turn);
/* One beam for a large guess, as wide as the quota allows. */
void explore_by_beam(Turn *turn);
/* For labelled words: one search for a core, as wide as the quota allows, and a narrow beam from there. */
void explore_from_core(Turn *turn);

/* A restart. It sets the fittest aside, because a fresh machine needs improving before it can beat an old one
 * that is caught a state too high. */
void explore_and_improve(Turn *turn);
