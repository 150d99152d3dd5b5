#pragma once

#include "base/random.h"
#include "learn/evolve/beam/board.h"
#include "learn/meter.h"

enum { WIDEST_BEAM = 1 << 18 };

typedef struct {
    const BitTables *tables;
    uint32_t states; /* a guess at the target's */
    uint32_t width;
    uint32_t most_states;
    uint32_t wide_levels; /* after this many decisions the beam narrows; 0 for never */
    bool likeliest;       /* the answer is the most probable machine, not the smallest */
} BeamPlan;

/* Decides what is open on `boards`, one for each thread and all alike, by a beam search for the most probable
 * machine. Returns the smallest consistent one that it comes to, or NULL. Leaves the boards as they were.
 * Their number changes neither the result nor the meter. */
Machine *beam_search(Board *const *boards, uint32_t threads, const BeamPlan *plan, Random *random,
                     Meter *meter);

/* How many of `threads` the beam can keep busy. */
uint32_t beam_threads(const BeamPlan *plan, uint32_t threads);
