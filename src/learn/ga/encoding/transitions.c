/* Next states only: each slot takes the output that it meets most often. */
#include "learn/ga/parts.h"

static uint32_t redirect(const Layout *layout, Gene *genome, uint32_t locus, Random *random)
{
    uint32_t states = layout->shape.states;
    uint32_t other = gene_next(&layout->shape, genome[locus]) + 1 + random_below(random, states - 1);
    genome[locus] = gene_with_next(genome[locus], code_wrap(other, states));
    return locus;
}

const Encoding encoding_transitions = {"transitions", __FILE__, false, FITNESS_MAJORITY, redirect};
