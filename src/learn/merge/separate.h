#pragma once

#include "learn/merge/prefix_tree.h"

/* A clique, as in clique.h, of nodes that one adaptive test tells apart: apply an input, split the nodes by
 * their answers, and go on within each group. On long sequences, where nodes have little in common with any
 * one other, this is far larger than a greedy clique. Takes some milliseconds at most. */
GArray *separate_nodes(const PrefixTree *tree);
