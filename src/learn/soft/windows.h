#pragma once

#include "base/random.h"
#include "learn/merge/prefix_tree.h"
#include "learn/soft/constants.h"

/* A path of the prefix tree. At each position a state shows a label, and then takes an input. */
typedef struct {
    uint32_t steps, known; /* there is one position more than steps */
    bool from_root;
    uint32_t node[SOFT_WINDOW + 1];
    uint32_t label[SOFT_WINDOW + 1]; /* `label_count` where unknown */
    uint32_t input[SOFT_WINDOW];
} TraceWindow;

/* The paths that cover a prefix tree, dealt in ever new random orders. */
typedef struct {
    const PrefixTree *tree;
    uint32_t *last_nodes, count, dealt;
    uint32_t *depth; /* by node */
    uint64_t steps, known;
    double entropy; /* bits for each known output, if all are independent */
} Windows;

Windows *windows_new(const PrefixTree *tree);
void windows_free(Windows *windows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Windows, windows_free)

void windows_deal(Windows *windows, Random *random, TraceWindow *window);
