#include "learn/evolve/gibbs/outline.h"

enum { SEQUENCES = 64 };

Outline outline_of(const Quotient *quotient, uint32_t node, uint64_t *work)
{
    const SampleTree *tree = quotient->tree;
    Outline outline = {0};
    if (tree->model->noisy)
        return outline;
    /* The sequences are numbered breadth first, so those that extend number i follow number i * inputs. */
    uint32_t reached[SEQUENCES];
    reached[0] = node;
    for (uint64_t open = 1; open; open &= open - 1) {
        uint64_t from = __builtin_ctzll(open), to = from * tree->inputs + 1;
        for (uint32_t input = 0; input < tree->inputs && to < SEQUENCES; input++, to++) {
            uint32_t edge = edge_index_find(&quotient->index, reached[from], input);
            reached[to] = quotient->target[edge];
            open |= (uint64_t)(reached[to] != NO_NODE) << to;
            Majority majority = quotient->tally.majority[tree->mealy ? edge : reached[to]];
            uint64_t known = (uint64_t)(majority != 0) << to;
            uint64_t odd = known & -(uint64_t)(tree->prefixes->labels[majority / LEADS].output % 2);
            outline.odd |= odd;
            outline.even |= known ^ odd;
            ++*work;
        }
    }
    return outline;
}
