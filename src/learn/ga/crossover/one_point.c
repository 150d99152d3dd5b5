/* The mother's loci up to a random cut, then the father's. */
#include "learn/ga/layout.h"

static void cross(const Layout *layout, const Gene *mother, const Gene *father, Gene *child, Random *random)
{
    uint32_t cut = layout->loci - 1 - random_below(random, layout->loci - 1);
    genome_splice(layout, mother, father, cut, child);
}

const Crossover crossover_one_point = {"one-point", __FILE__, cross};
