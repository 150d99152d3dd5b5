#pragma once

#include "learn/ga/parts.h"

#include <string.h>

Layout *layout_new(const Shape *shape, bool bitwise);
void layout_free(Layout *layout);

void genome_randomise(const Layout *layout, Gene *genome, Random *random);

static inline void genome_copy(const Layout *layout, const Gene *genome, Gene *copy)
{
    memcpy(copy, genome, layout->shape.stride * sizeof *copy);
}

/* The child takes the loci before `cut` from `head`, and the others from `tail`. It may be either parent.
 * No branch depends on the cut, since a mispredicted one would cost more than the copying. */
static inline void genome_splice(const Layout *layout, const Gene *head, const Gene *tail, uint32_t cut,
                                 Gene *child)
{
    typedef int32_t Four __attribute__((vector_size(16), aligned(4), may_alias));
    int32_t split = (int32_t)(layout->position[cut] / GENE_BITS);
    Gene early_bits = (1U << layout->position[cut] % GENE_BITS) - 1;
    Gene mixed = (head[split] & early_bits) | (tail[split] & ~early_bits);
    Four left = split - (Four){0, 1, 2, 3};
    for (size_t block = 0, stride = layout->shape.stride; block < stride; block += GENOME_PADDING)
        for (size_t i = 0; i < GENOME_PADDING; i += 4, left -= 4) {
            Four early = *(const Four *)(head + block + i), late = *(const Four *)(tail + block + i);
            *(Four *)(child + block + i) = late ^ ((early ^ late) & (left > 0));
        }
    child[split] = mixed;
}
