#include "learn/ga/layout.h"

#include <glib.h>

static uint32_t bits_for(uint32_t codes)
{
    return g_bit_storage(codes - 1);
}

Layout *layout_new(const Shape *shape, bool bitwise)
{
    uint32_t next_loci = bitwise ? bits_for(shape->states) : 1;
    uint32_t output_loci = bitwise ? bits_for(shape->codes) : 0;
    Layout *layout = g_new0(Layout, 1);
    layout->shape = *shape;
    layout->bitwise = bitwise;
    layout->position = g_new(uint32_t, (size_t)shape->genes * (next_loci + output_loci));
    layout->scratch = g_new(uint32_t, 4 * (size_t)shape->states + shape->stride);
    for (uint32_t state = 0, gene = 0; state < shape->states; state++)
        for (uint32_t input = 0; input < shape->inputs; input++, gene++) {
            for (uint32_t bit = 0; bit < next_loci; bit++)
                layout->position[layout->loci++] = gene * GENE_BITS + bit;
            for (uint32_t bit = 0; input < shape->columns && bit < output_loci; bit++)
                layout->position[layout->loci++] = gene * GENE_BITS + GENE_OUTPUT_SHIFT + bit;
        }
    return layout;
}

void layout_free(Layout *layout)
{
    g_free(layout->position);
    g_free(layout->scratch);
    g_free(layout);
}

void genome_randomise(const Layout *layout, Gene *genome, Random *random)
{
    const Shape shape = layout->shape;
    uint32_t next_codes = layout->bitwise ? 1U << bits_for(shape.states) : shape.states;
    uint32_t output_codes = layout->bitwise ? 1U << bits_for(shape.codes) : 0;
    memset(genome, 0, shape.stride * sizeof *genome);
    for (uint32_t state = 0; state < shape.states; state++)
        for (uint32_t input = 0; input < shape.inputs; input++) {
            uint64_t bits = random_next(random);
            uint32_t output = input < shape.columns ? draw_below(bits >> 32, output_codes) : 0;
            *genome++ = gene_with_output(draw_below((uint32_t)bits, next_codes), output);
        }
}
