/* Each individual's chance is proportional to its fitness. */
#include "learn/ga/parts.h"

static void spin(const Candidates *candidates, uint32_t *parents, uint32_t count, Random *random)
{
    uint64_t *slice_start = candidates->scratch, wheel = 0;
    for (uint32_t i = 0; i < candidates->size; i++) {
        slice_start[i] = wheel;
        wheel += objective_merit(candidates->objective, candidates->losses[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!wheel) {
            parents[i] = random_below(random, candidates->size);
            continue;
        }
        uint64_t ball = random_below64(random, wheel);
        uint32_t slice = 0;
        for (uint32_t span = candidates->size; span > 1; span -= span / 2)
            slice += slice_start[slice + span / 2] <= ball ? span / 2 : 0;
        parents[i] = slice;
    }
}

const Selection selection_roulette = {"roulette", __FILE__, spin};
