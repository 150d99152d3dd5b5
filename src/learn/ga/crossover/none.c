/* The child is a copy of one parent, which leaves the search to mutation. */
#include "learn/ga/layout.h"

static void cross(const Layout *layout, const Gene *mother, const Gene *father, Gene *child, Random *random)
{
    (void)father;
    (void)random;
    genome_copy(layout, mother, child);
}

const Crossover crossover_none = {"none", __FILE__, cross};
