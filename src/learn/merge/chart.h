#pragma once

#include "learn/merge/prefix_tree.h"

/* The labels in the top of a prefix tree with at most two inputs, as one sketch of the root that goes as deep
 * as the tree is dense. What lies at one distance below a node is a run of bits, so two nodes are compared 64
 * words at a time. It finds the conflicts of a DFA's sample, which lie too deep for the fold's own sketches.
 */
typedef struct Chart Chart;

Chart *chart_new(const PrefixTree *tree);
void chart_free(Chart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chart, chart_free)

/* If true, some word of over five steps is answered differently after the two nodes. */
bool chart_tells_apart(const Chart *chart, uint32_t a, uint32_t b);
