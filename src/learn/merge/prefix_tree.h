#pragma once

#include "automata/sample.h"

/* What the sample can show at a node: an output, and for a Mealy machine the input that it answers. */
typedef struct {
    uint32_t input; /* NONE unless the sample is a Mealy machine's */
    uint32_t output;
    uint32_t nodes; /* how many carry it */
} Label;

enum { PREFIX_TREE_MAX_LABELS = (1 << 23) - 1 };

/* One node for each distinct prefix of a sample. Nodes are numbered breadth first in symbol order from the
 * root, 0, so nothing here depends on the order of the sequences. Immutable: threads may share it. */
typedef struct {
    Kind kind;
    Alphabet *inputs, *outputs;
    uint32_t nodes;
    uint32_t *parent, *input; /* by node: the step that leads there; NONE at the root */
    uint32_t *first_child;    /* the children of n are first_child[n] to first_child[n + 1] - 1 */
    uint32_t *label;          /* by node: what is answered on arriving, as an index in `labels`, or NONE */
    uint32_t *visits;         /* by node: how many sequences reach it */
    Label *labels;
    uint32_t label_count;
    /* Where sequences contradict each other, a node takes their most frequent output, the first in symbol
     * order on a tie. This counts the outputs that lost: no machine makes fewer errors. */
    uint64_t outvoted;
} PrefixTree;

/* Takes time and memory in proportion to the sample. Fails past PREFIX_TREE_MAX_LABELS. */
PrefixTree *prefix_tree_new(const Sample *sample, GError **error);
void prefix_tree_free(PrefixTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrefixTree, prefix_tree_free)

/* It must exist. */
uint32_t prefix_tree_child(const PrefixTree *tree, uint32_t node, uint32_t input);

/* The output on arriving at `node`, or NONE. */
static inline uint32_t prefix_tree_output(const PrefixTree *tree, uint32_t node)
{
    return tree->label[node] == NONE ? NONE : tree->labels[tree->label[node]].output;
}
