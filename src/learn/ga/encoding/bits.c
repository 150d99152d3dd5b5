/* Next states and outputs in one bit string. */
#include "learn/ga/parts.h"

static uint32_t flip_bit(const Layout *layout, Gene *genome, uint32_t locus, Random *random)
{
    (void)random;
    uint32_t position = layout->position[locus];
    genome[position / GENE_BITS] ^= 1U << position % GENE_BITS;
    return position / GENE_BITS;
}

const Encoding encoding_bits = {"bits", __FILE__, true, FITNESS_MATCHES, flip_bit};
