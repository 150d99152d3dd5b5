#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A genome is a machine's table, row after row: gene `state * inputs + input` holds the code of the next
 * state in its low half and that of the output in its high half. A Moore state's output is in the first gene
 * of its row. State 0 is the initial one. Codes may be out of range by less than their range, and wrap. */
typedef uint32_t Gene;

enum { GENE_BITS = 32, GENE_OUTPUT_SHIFT = 16, GENE_CODES = 1 << 16, GENOME_PADDING = 16 };

typedef struct {
    uint32_t states, inputs;
    uint32_t columns; /* how many genes at the start of each row hold an output */
    uint32_t codes;   /* of outputs */
    uint32_t genes;   /* states * inputs */
    uint32_t stride;  /* from one genome to the next: `genes` rounded up to GENOME_PADDING */
} Shape;

static inline Shape shape_of(uint32_t states, uint32_t inputs, uint32_t columns, uint32_t codes)
{
    uint32_t genes = states * inputs;
    return (Shape){states, inputs, columns, codes, genes, (genes + GENOME_PADDING - 1) & -GENOME_PADDING};
}

static inline uint32_t code_wrap(uint32_t code, uint32_t range)
{
    return code < range ? code : code - range;
}

static inline uint32_t gene_next(const Shape *shape, Gene gene)
{
    return code_wrap(gene % GENE_CODES, shape->states);
}

static inline uint32_t gene_output(const Shape *shape, Gene gene)
{
    return code_wrap(gene >> GENE_OUTPUT_SHIFT, shape->codes);
}

static inline Gene gene_with_next(Gene gene, uint32_t next)
{
    return gene - gene % GENE_CODES + next;
}

static inline Gene gene_with_output(Gene gene, uint32_t output)
{
    return gene % GENE_CODES | output << GENE_OUTPUT_SHIFT;
}
