#pragma once

#include "learn/evolve/individual.h"

/* How much work each part of the search gets, and when it ends. All of it follows from the work done so far,
 * and nothing from the clock, so a seed gives the same run on every processor. */
typedef struct {
    const SampleTree *tree;
    /* Most work goes to beams from the bare tree. A wider one does again what the last did, so they must
     * widen fast. */
    bool leans_on_beam;
    uint64_t work;
    uint64_t work_at_explanation; /* when the fittest first explained the sample */
    uint64_t work_at_gain;        /* when its size last changed */
    uint64_t work_at_vote;        /* when the consensus on that size was taken, or 0 */
} Pace;

/* Call before `newcomer` takes the place of `fittest`, which may be NULL. */
void pace_note_successor(Pace *pace, const Individual *fittest, const Individual *newcomer);

uint64_t pace_generation(const Pace *pace, const Individual *fittest);
/* One of `turns` that share `quota`. */
uint64_t pace_turn(const Pace *pace, uint64_t quota, uint32_t turns);

/* Whether to end a search whose answer is `wanted`, or is plainly not. */
bool pace_is_futile(const Pace *pace, const Individual *fittest, bool wanted);

/* Whether to take the consensus in the middle of the search, which may well run into its limit, or at its
 * end. */
bool pace_is_vote_due(const Pace *pace, const Individual *fittest);
bool pace_is_last_vote_due(const Pace *pace);
/* Records that it is taken, and returns its quota. */
uint64_t pace_begin_vote(Pace *pace);
