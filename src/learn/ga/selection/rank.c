/* Linear ranking: the chance falls evenly from the best individual to the worst, and equals share theirs.
 * Drawing two and taking the better with probability pressure / 2 gives that distribution without sorting. */
#include "learn/ga/parts.h"

static void draw(const Candidates *candidates, uint32_t *parents, uint32_t count, Random *random)
{
    const Candidates from = *candidates;
    Random stream = *random;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t bits = random_next(&stream);
        uint32_t one = draw_below((uint32_t)bits, from.size), other = draw_below(bits >> 32, from.size);
        bool upset = from.rank_pressure < 2 && !random_chance(&stream, from.rank_pressure / 2);
        parents[i] = (from.losses[one] < from.losses[other]) != upset ? one : other;
    }
    *random = stream;
}

const Selection selection_rank = {"rank", __FILE__, draw};
