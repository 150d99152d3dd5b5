#include "learn/ga/mutation.h"

void mutation_init(Mutation *mutation, const Encoding *encoding, const Layout *layout, double per_child,
                   double per_locus)
{
    mutation->encoding = encoding;
    mutation->layout = layout;
    mutation->certain = (uint32_t)per_child;
    mutation->extra_odds = (uint32_t)((per_child - mutation->certain) * UINT32_MAX);
    mutation->by_locus = per_locus > 0;
    double spared = UINT32_MAX;
    for (uint32_t gap = 0; mutation->by_locus && gap < MUTATION_GAPS; gap++) {
        spared *= 1 - per_locus;
        mutation->spared[gap] = (uint32_t)spared;
    }
}

/* How many loci in a row stay as they are; MUTATION_GAPS means at least that many. */
static uint32_t draw_gap(const Mutation *mutation, Random *random)
{
    uint32_t bits = (uint32_t)random_next(random), gap = 0;
    for (uint32_t span = MUTATION_GAPS / 2; span; span /= 2)
        gap += bits < mutation->spared[gap + span - 1] ? span : 0;
    return gap + (bits < mutation->spared[gap]);
}

/* Jumps from one mutation to the next through all the genomes, rather than tossing a coin for each locus. */
static void mutate_by_locus(const Mutation *mutation, Gene *genome, uint32_t size, Random *random)
{
    const Layout *layout = mutation->layout;
    for (uint32_t locus = 0;;) {
        uint32_t gap = draw_gap(mutation, random);
        for (locus += gap; locus >= layout->loci; locus -= layout->loci) {
            if (!--size)
                return;
            genome += layout->shape.stride;
        }
        if (gap < MUTATION_GAPS)
            mutation->encoding->mutate(layout, genome, locus++, random);
    }
}

void mutation_apply(const Mutation *mutation, Gene *genomes, uint32_t size, Random *random)
{
    const Layout *layout = mutation->layout;
    if (mutation->by_locus) {
        mutate_by_locus(mutation, genomes, size, random);
        return;
    }
    for (uint32_t i = 0; i < size; i++, genomes += layout->shape.stride) {
        uint32_t count = mutation->certain;
        if (mutation->extra_odds)
            count += (uint32_t)random_next(random) < mutation->extra_odds;
        while (count--)
            mutation->encoding->mutate(layout, genomes, random_below(random, layout->loci), random);
    }
}
