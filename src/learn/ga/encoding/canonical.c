/* Next states only, with the reachable states numbered breadth first and all other rows blank. Machines that
 * differ only in their numbering or in unreachable states thus have one genome. */
#include "learn/ga/layout.h"

static void renumber(const Layout *layout, Gene *genome)
{
    const Shape shape = layout->shape;
    uint32_t *number = layout->scratch, *order = number + shape.states;
    Gene *renumbered = order + shape.states + 1, *gene = renumbered;
    memset(number, 0xff, shape.states * sizeof *number);
    number[0] = order[0] = 0;
    for (uint32_t state = 0, reached = 1; state < reached; state++) {
        const Gene *row = genome + order[state] * shape.inputs;
        for (uint32_t input = 0; input < shape.inputs; input++) {
            /* Whether a state is new is a coin toss, so nothing branches on it. */
            uint32_t next = gene_next(&shape, row[input]), known = number[next];
            order[reached] = next;
            *gene++ = number[next] = known < reached ? known : reached;
            reached += known > reached;
        }
    }
    memset(gene, 0, (size_t)(renumbered + shape.stride - gene) * sizeof *gene);
    genome_copy(layout, renumbered, genome);
}

/* Redirects a transition to another state in use, or to a new one. Blank rows carry nothing to build on, so
 * the new state starts as a copy of the transition's old target. */
static uint32_t redirect_or_split(const Layout *layout, Gene *genome, uint32_t locus, Random *random)
{
    const Shape shape = layout->shape;
    uint32_t last = 0;
    for (uint32_t gene = 0; gene < shape.genes; gene++)
        last = genome[gene] % GENE_CODES > last ? genome[gene] % GENE_CODES : last;
    uint32_t used = last + 1, targets = used < shape.states ? used + 1 : used;
    if (locus >= used * shape.inputs)
        locus = random_below(random, used * shape.inputs);
    uint32_t old = gene_next(&shape, genome[locus]);
    uint32_t next = code_wrap(old + 1 + random_below(random, targets - 1), targets);
    if (next == used)
        memcpy(genome + next * shape.inputs, genome + old * shape.inputs, shape.inputs * sizeof *genome);
    genome[locus] = next;
    return locus;
}

const Encoding encoding_canonical = {"canonical",      __FILE__,          false,
                                     FITNESS_MAJORITY, redirect_or_split, renumber};
