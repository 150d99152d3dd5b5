#include "learn/merge/fold_rows.h"

typedef uint32_t Lanes __attribute__((vector_size(sizeof(FoldRow)), may_alias, aligned(4)));
typedef uint64_t Halves __attribute__((vector_size(sizeof(FoldRow))));

void rows_plant(Fold *fold, uint32_t node, uint32_t label)
{
    uint32_t parent = fold->tree->parent[node], input = fold->tree->input[node];
    if (fold->tree->kind != KIND_MEALY)
        fold->rows[node].label[0] = label;
    else if (node)
        fold->rows[parent].label[input] = label;
    if (node)
        fold->rows[parent].next[input] = node;
}

void rows_summarise(Fold *fold, uint32_t node)
{
    const FoldRow *row = &fold->rows[node];
    /* A missing child is -1, where there is a mass of 0 and an empty sketch. */
    int32_t left = (int32_t)row->next[0], right = (int32_t)row->next[1];
    fold->mass[node] =
        label_evidence(row->label[0]) + label_evidence(row->label[1]) + fold->mass[left] + fold->mass[right];
    Sketch sketch = sketch_join(fold->sketch[left], fold->sketch[right]);
    for (int slot = 0; slot < 2; slot++)
        sketch |= sketch_label(slot + 1 + (fold->tree->kind == KIND_MEALY), row->label[slot] != NONE,
                               row->label[slot] >> PARITY_SHIFT & 1);
    fold_set_sketch(fold, node, sketch);
}

typedef struct {
    FoldRow *rows, *saved;
    FoldPair *queue;
    size_t at, end;
    Lanes evidence;
} Join;

/* Whether a label or a child is there is as good as random, so a whole row is joined without a branch. */
static inline __attribute__((always_inline)) bool join_pair(Join *join, FoldPair pair)
{
    FoldRow *kept_row = &join->rows[pair.kept];
    Lanes kept = *(Lanes *)kept_row, gone = *(const Lanes *)&join->rows[pair.gone];
    Lanes vacant = (Lanes)(kept == NONE), shared = ~(vacant | (Lanes)(gone == NONE));
    if (((Halves)((kept ^ gone) & shared))[0])
        return false;
    join->evidence += gone & shared & EVIDENCE_MASK;
    Halves children = (Halves)(Lanes){kept[2], gone[2], kept[3], gone[3]};
    for (int input = 0; input < 2; input++) {
        memcpy(&join->queue[join->end], &(uint64_t){children[input]}, sizeof(FoldPair));
        join->end += shared[2 + input] & 1;
    }
    *(Lanes *)&join->saved[join->at++] = kept;
    *(Lanes *)kept_row = kept & (gone | ~vacant);
    return true;
}

/* Leaves the rows as they were in `saved_rows`. */
static inline __attribute__((always_inline)) int32_t join_rows(Fold *fold, FoldPair first, size_t *pairs)
{
    Join join = {fold->rows, fold->saved_rows, fold->queue, 0, 1};
    join.queue[0] = first;
    bool fits = true;
    while (fits && join.at < join.end) {
        const FoldPair *next = &join.queue[join.at];
        if (join.end - join.at < 4) {
            fits = join_pair(&join, *next);
            continue;
        }
        /* Reading the queue waits for the writes to it, so it pays to read ahead. */
        FoldPair a = next[0], b = next[1], c = next[2], d = next[3];
        fits = join_pair(&join, a) && join_pair(&join, b) && join_pair(&join, c) && join_pair(&join, d);
    }
    *pairs = join.at;
    return fits ? (int32_t)(join.evidence[0] + join.evidence[1]) : FOLD_CONFLICT;
}

static inline void restore_rows(Fold *fold, size_t pairs)
{
    FoldRow *rows = fold->rows;
    const FoldRow *saved = fold->saved_rows;
    const FoldPair *queue = fold->queue;
    while (pairs--)
        rows[queue[pairs].kept] = saved[pairs];
}

/* Enters in the trail what `join_rows` did, and colours the children that states have gained. */
static void keep_rows(Fold *fold, size_t pairs)
{
    for (size_t at = 0; at < pairs; at++) {
        FoldPair pair = fold->queue[at];
        FoldRow *kept = &fold->rows[pair.kept];
        const FoldRow *before = &fold->saved_rows[at], *gone = &fold->rows[pair.gone];
        for (uint32_t input = 0; input < 2; input++) {
            bool labelled = (before->label[input] == NONE) & (gone->label[input] != NONE);
            bool adopted = (before->next[input] == NONE) & (gone->next[input] != NONE);
            fold->trail[fold->trail_length] = (FoldChange){&kept->label[input], NONE};
            fold->trail_length += labelled;
            fold->trail[fold->trail_length] = (FoldChange){&kept->next[input], NONE};
            fold->trail_length += adopted;
            if (adopted & (fold->state[pair.kept] != NONE))
                fringe_add(fold, fold->state[pair.kept], input, gone->next[input]);
        }
    }
}

int32_t rows_test(Fold *fold, uint32_t state, const Blue *blue)
{
    FoldPair first = {fold->red[state], blue->node};
    uint32_t *edge = &fold->rows[fold->red[blue->state]].next[blue->input];
    size_t pairs;
    *edge = first.kept;
    int32_t evidence = join_rows(fold, first, &pairs);
    restore_rows(fold, pairs);
    *edge = first.gone;
    fold->work += pairs + 1;
    return evidence;
}

int32_t rows_merge(Fold *fold, uint32_t state, const Blue *blue, size_t *pairs)
{
    FoldPair first = {fold->red[state], blue->node};
    size_t mark = fold_mark(fold);
    trail_change(fold, &fold->rows[fold->red[blue->state]].next[blue->input], first.kept);
    int32_t evidence = join_rows(fold, first, pairs);
    if (evidence == FOLD_CONFLICT) {
        restore_rows(fold, *pairs);
        trail_rewind(fold, mark);
    } else {
        keep_rows(fold, *pairs);
    }
    return evidence;
}
