#include "learn/merge/fold_links.h"

#include <string.h>

void links_plant(Fold *fold, uint32_t node, uint32_t label)
{
    uint32_t parent = fold->tree->parent[node];
    fold->links[node] =
        (FoldLink){label, node, fold->tree->input[node], node ? fold->first_link[parent] : NONE};
    if (node)
        fold->first_link[parent] = node;
}

void links_summarise(Fold *fold, uint32_t node)
{
    bool mealy = fold->tree->kind == KIND_MEALY;
    uint32_t mass = mealy ? 0 : label_evidence(fold->links[node].label);
    for (uint32_t link = fold->first_link[node]; link != NONE; link = fold->links[link].sibling)
        mass += fold->mass[link] + (mealy ? label_evidence(fold->links[link].label) : 0);
    fold->mass[node] = mass;
}

void links_tabulate(Fold *fold, uint32_t state)
{
    uint32_t inputs = fold->tree->inputs->size;
    if (!fold->link_of[state])
        fold->link_of[state] = g_new(uint32_t, inputs);
    memset(fold->link_of[state], 0xff, inputs * sizeof(uint32_t));
    for (uint32_t link = fold->first_link[fold->red[state]]; link != NONE; link = fold->links[link].sibling)
        fold->link_of[state][fold->links[link].input] = link;
}

static inline bool join_labels(Fold *fold, uint32_t *kept, uint32_t gone, int32_t *evidence)
{
    if (gone == NONE)
        return true;
    if (*kept == NONE)
        trail_change(fold, kept, gone);
    else if (*kept == gone)
        *evidence += (int32_t)(gone & EVIDENCE_MASK);
    else
        return false;
    return true;
}

static inline void adopt_link(Fold *fold, uint32_t node, uint32_t link, bool keep)
{
    uint32_t state = fold->state[node], input = fold->links[link].input;
    if (state == NONE) {
        trail_change(fold, &fold->links[link].sibling, fold->first_link[node]);
        trail_change(fold, &fold->first_link[node], link);
        return;
    }
    trail_change(fold, &fold->link_of[state][input], link);
    if (keep)
        fringe_add(fold, state, input, link);
}

static inline __attribute__((always_inline)) int32_t join_links(Fold *fold, FoldPair first, size_t *pairs,
                                                                bool keep)
{
    FoldLink *links = fold->links;
    FoldPair *queue = fold->queue;
    bool mealy = fold->tree->kind == KIND_MEALY;
    size_t end = 1;
    int32_t evidence = 0;
    trail_change(fold, &links[first.gone].next, first.kept);
    queue[0] = first;
    for (size_t at = 0; at < end; at++) {
        FoldPair pair = queue[at];
        *pairs = end;
        if (!mealy && !join_labels(fold, &links[pair.kept].label, links[pair.gone].label, &evidence))
            return FOLD_CONFLICT;
        for (uint32_t link = fold->first_link[pair.gone], sibling; link != NONE; link = sibling) {
            sibling = links[link].sibling;
            uint32_t twin = links_find(fold, pair.kept, links[link].input);
            if (twin == NONE)
                adopt_link(fold, pair.kept, link, keep);
            else if (mealy && !join_labels(fold, &links[twin].label, links[link].label, &evidence))
                return FOLD_CONFLICT;
            else
                queue[end++] = (FoldPair){links[twin].next, link};
        }
    }
    return evidence;
}

int32_t links_test(Fold *fold, uint32_t state, const Blue *blue)
{
    size_t mark = fold_mark(fold), pairs;
    trail_reserve(fold);
    int32_t evidence = join_links(fold, (FoldPair){fold->red[state], blue->node}, &pairs, false);
    trail_rewind(fold, mark);
    fold->tested_pairs = pairs;
    fold->work += pairs + 1;
    return evidence;
}

int32_t links_merge(Fold *fold, uint32_t state, const Blue *blue, size_t *pairs)
{
    size_t mark = fold_mark(fold);
    int32_t evidence = join_links(fold, (FoldPair){fold->red[state], blue->node}, pairs, true);
    if (evidence == FOLD_CONFLICT)
        trail_rewind(fold, mark);
    return evidence;
}
