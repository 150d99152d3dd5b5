#include "learn/ga/sizes.h"

#include <glib.h>

enum { FIRST_TOP_RUNG = 3, SWEEPS_PER_RUNG = 2 };

/* 1, 2, 3, 4, 6, 8, 12, 16, ... */
static uint32_t rung_size(uint32_t rung)
{
    return rung < 2 ? rung + 1 : (rung % 2 ? 4U : 3U) << (rung - 2) / 2;
}

/* An attempt of the right size may fail by chance, so each sweep goes over the upper half of the ladder
 * again while the ladder grows. */
static uint32_t climb(uint32_t ceiling, uint64_t position)
{
    for (uint32_t sweep = 0, top = FIRST_TOP_RUNG;; sweep++) {
        uint32_t bottom = sweep ? top / 2 : 0, length = top - bottom + 1;
        if (position < length || (sweep && rung_size(top) >= ceiling)) {
            uint32_t size = rung_size(bottom + (uint32_t)(position % length));
            return MIN(size, ceiling);
        }
        position -= length;
        top += sweep % SWEEPS_PER_RUNG == 0;
    }
}

/* Spare states make the search easier and often vanish in minimising, so shrinking takes turns: one state
 * fewer, the size that succeeded, and a third fewer in case the answer merely memorised the sample. */
static uint32_t shrink(const Sizes *sizes, uint64_t position)
{
    uint32_t answer = sizes->answer;
    if (position % 4 == 1)
        return sizes->origin;
    if (position % 4 == 2 && sizes->noisy)
        return MIN(2 * answer + 1, sizes->ceiling);
    return MAX(1, position % 4 == 3 ? answer * 2 / 3 : answer - 1);
}

uint32_t sizes_next(const Sizes *sizes, uint64_t failures)
{
    if (sizes->answer)
        return shrink(sizes, failures);
    return sizes->climbs ? climb(sizes->ceiling, failures) : sizes->ceiling;
}
