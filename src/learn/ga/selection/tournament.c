/* The best of a few individuals drawn at random. */
#include "learn/ga/parts.h"

static void compete(const Candidates *candidates, uint32_t *parents, uint32_t count, Random *random)
{
    const Candidates from = *candidates;
    Random stream = *random;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t bits = random_next(&stream);
        uint32_t winner = draw_below((uint32_t)bits, from.size);
        for (uint32_t round = 1; round < from.tournament_size; round++) {
            bits = round % 2 ? bits >> 32 : random_next(&stream);
            uint32_t rival = draw_below((uint32_t)bits, from.size);
            winner ^= (winner ^ rival) & -(uint32_t)(from.losses[rival] < from.losses[winner]);
        }
        parents[i] = winner;
    }
    *random = stream;
}

const Selection selection_tournament = {"tournament", __FILE__, compete};
