/* A fair coin picks the parent of each locus. */
#include "learn/ga/parts.h"

static void cross(const Layout *layout, const Gene *mother, const Gene *father, Gene *child, Random *random)
{
    bool bitwise = layout->bitwise;
    for (uint32_t pair = 0, stride = layout->shape.stride; pair < stride; pair += 2) {
        uint64_t coins = random_next(random);
        for (uint32_t gene = pair; gene < pair + 2; gene++, coins >>= GENE_BITS) {
            Gene fathers = bitwise ? (Gene)coins : -(Gene)(coins & 1);
            child[gene] = (mother[gene] & ~fathers) | (father[gene] & fathers);
        }
    }
}

const Crossover crossover_uniform = {"uniform", __FILE__, cross};
