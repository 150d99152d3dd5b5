#pragma once

#include "learn/merge/fold.h"

/* What the fold shares with its two layouts, fold_rows.h and fold_links.h.
 *
 * Both work through a queue of pairs, each a node that stays and a node of the blue tree that goes, so the
 * depth of the tree never reaches the call stack. */

/* A label is packed with its evidence and its output's parity, so that one load brings all three. */
enum { EVIDENCE_MASK = 255, PARITY_SHIFT = 8, LABEL_SHIFT = 9 };

static inline uint32_t label_evidence(uint32_t label)
{
    return label == NONE ? 0 : label & EVIDENCE_MASK;
}

/* Makes room for any one decision, so that `trail_change` need not check. Only what is used gets touched. */
static inline void trail_reserve(Fold *fold)
{
    size_t needed = fold->trail_length + 6 * (size_t)fold->tree->nodes + 16;
    if (G_UNLIKELY(needed > fold->trail_capacity)) {
        fold->trail_capacity = needed + fold->trail_length + needed / 8;
        fold->trail = g_renew(FoldChange, fold->trail, fold->trail_capacity);
    }
}

static inline void trail_change(Fold *fold, uint32_t *place, uint32_t value)
{
    fold->trail[fold->trail_length++] = (FoldChange){place, *place};
    *place = value;
}

static inline void trail_rewind(Fold *fold, size_t mark)
{
    const FoldChange *trail = fold->trail;
    for (size_t at = fold->trail_length; at-- > mark;)
        *trail[at].place = trail[at].value;
    fold->trail_length = mark;
}

static inline void fringe_add(Fold *fold, uint32_t state, uint32_t input, uint32_t node)
{
    uint32_t blue = fold->blue_end, last = fold->blue[0].earlier;
    fold->blue[blue] = (Blue){node, state, input, last, 0};
    trail_change(fold, &fold->blue_end, blue + 1);
    trail_change(fold, &fold->blue[last].later, blue);
    trail_change(fold, &fold->blue[0].earlier, blue);
}

static inline void fringe_remove(Fold *fold, uint32_t blue)
{
    const Blue *gone = &fold->blue[blue];
    trail_change(fold, &fold->blue[gone->earlier].later, gone->later);
    trail_change(fold, &fold->blue[gone->later].earlier, gone->earlier);
}

static inline void fold_set_sketch(Fold *fold, uint32_t node, Sketch sketch)
{
    /* Nodes that are not red write to the spare place at -1. */
    int32_t state = (int32_t)fold->state[node];
    fold->sketch[node] = sketch;
    fold->even[state] = sketch[0];
    fold->odd[state] = sketch[1];
}
