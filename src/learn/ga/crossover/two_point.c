/* The father's loci between two random cuts, and the mother's outside them. */
#include "learn/ga/layout.h"

static void cross(const Layout *layout, const Gene *mother, const Gene *father, Gene *child, Random *random)
{
    uint32_t one = random_below(random, layout->loci);
    uint32_t other = code_wrap(one + 1 + random_below(random, layout->loci - 1), layout->loci);
    genome_splice(layout, mother, father, one < other ? one : other, child);
    genome_splice(layout, child, mother, one < other ? other : one, child);
}

const Crossover crossover_two_point = {"two-point", __FILE__, cross};
