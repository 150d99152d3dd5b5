#pragma once

#include "learn/merge/prefix_tree.h"
#include "learn/merge/sketch.h"

/* A prefix tree on its way to a machine, and consistent with it at every step.
 *
 * Red nodes are the machine's states, numbered as they were promoted; the root is state 0. Every other child
 * of a red node is blue, and is the root of a tree. A blue node is either promoted, or merged into a state,
 * which folds its tree into whatever lies behind that state. A merge that fails goes on failing after any
 * further decisions. All fields are read-only, and one fold serves one thread. */

typedef struct {
    uint32_t node;
    uint32_t state, input;   /* the transition that leads to it */
    uint32_t earlier, later; /* its neighbours in the fringe */
} Blue;

/* A node when there are at most two inputs. A Moore machine uses the first label only. */
typedef struct {
    uint32_t label[2], next[2];
} FoldRow;

/* With more inputs, the step into each tree node is a link in a list that its present parent heads. */
typedef struct {
    uint32_t label, next, input, sibling;
} FoldLink;

typedef struct {
    uint32_t kept, gone;
} FoldPair;

typedef struct {
    uint32_t *place, value;
} FoldChange;

/* What a merge has overwritten of a node's mass and sketch. */
typedef struct {
    Sketch sketch;
    uint32_t node, mass;
} FoldSummary;

typedef struct {
    const PrefixTree *tree;
    uint32_t states;
    uint32_t *red;   /* by state: its node */
    uint32_t *state; /* by node: NONE unless it is red */
    /* By node that is not red: the evidence in its tree, which no merge of it can exceed. */
    uint32_t *mass;
    /* Numbered from 1 as they appear, and below `blue_end`. Only undoing frees a number. */
    Blue *blue;
    uint32_t blue_end;
    uint64_t work; /* pairs of nodes visited so far: a clock that is the same on every processor */

    FoldRow *rows;        /* NULL with more than two inputs */
    Sketch *sketch;       /* by node, with `rows` */
    uint64_t *even, *odd; /* by state: its sketch again, as the sieve reads it */
    SketchSieve sieve;
    FoldLink *links;
    uint32_t *first_link; /* by node */
    uint32_t **link_of;   /* by state, then input; allocated on first use */
    FoldPair *queue;
    size_t tested_pairs; /* with `links`: how many the last test left in the queue */
    FoldRow *saved_rows;
    FoldChange *trail;
    size_t trail_length, trail_capacity;
    FoldSummary *summaries; /* a second trail, whose length is on the first */
    uint32_t summary_count;
    size_t summary_capacity;
} Fold;

/* `evidence` says, for each of the tree's labels, what one agreement on it is worth; NULL counts 1 each. Its
 * sum over the tree's nodes must be below 2^31. The tree must outlive the fold. */
Fold *fold_new(const PrefixTree *tree, const uint8_t *evidence);
void fold_free(Fold *fold);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fold, fold_free)

/* The fringe, oldest first, ends with 0: `for (b = fold_first_blue(f); b; b = f->blue[b].later)`. When it is
 * empty the machine is finished. A blue node that has just been decided has no valid `later`. */
static inline uint32_t fold_first_blue(const Fold *fold)
{
    return fold->blue[0].later;
}

static inline uint32_t fold_blue_mass(const Fold *fold, uint32_t blue)
{
    return fold->mass[fold->blue[blue].node];
}

/* A sieve that costs less than one test: bit i is set unless merging `blue` into state `first` + i
 * plainly fails, or there is no such state. `first` must be a state. */
static inline uint64_t fold_sieve(const Fold *fold, uint32_t first, uint32_t blue)
{
    uint32_t count = MIN(fold->states - first, 64);
    uint64_t all = UINT64_MAX >> (64 - count);
    if (!fold->rows)
        return all;
    return all &
           fold->sieve(fold->sketch[fold->blue[blue].node], fold->even + first, fold->odd + first, count);
}

/* A state's sketch misses what its successors have gained, and the sieve grows coarse. This catches up, if
 * enough work has been done since `*last_work` to pay for it. It is undone like a decision. */
void fold_sharpen_sieve(Fold *fold, uint64_t *last_work);

enum { FOLD_CONFLICT = -1 };

/* The evidence for merging `blue` into `state`, or FOLD_CONFLICT. Leaves the fold as it was. */
int32_t fold_test(Fold *fold, uint32_t state, uint32_t blue);
/* The same, but the merge stays unless it fails. */
int32_t fold_merge(Fold *fold, uint32_t state, uint32_t blue);
/* Makes `blue` the next state. Its children join the fringe in symbol order. */
void fold_promote(Fold *fold, uint32_t blue);

/* Undoing takes back every decision since the mark, at about the cost of making them. Mark 0 is the tree. */
static inline size_t fold_mark(const Fold *fold)
{
    return fold->trail_length;
}
void fold_undo(Fold *fold, size_t mark);

/* Makes the decisions so far final, which frees their memory for reuse. Mark 0 is now the present. */
static inline void fold_commit(Fold *fold)
{
    fold->trail_length = fold->summary_count = 0;
}

/* Where `input` leads from `node`, or NONE. */
uint32_t fold_next(const Fold *fold, uint32_t node, uint32_t input);
/* What a Mealy machine answers to `input` at `node`, or the others' output at `node`; NONE if unknown. */
uint32_t fold_output(const Fold *fold, uint32_t node, uint32_t input);

/* The machine: the fold's states under their own numbers, then the nodes that are still undecided. Should
 * those take the table past this size, they are left out, and the machine is then not consistent. */
enum { FOLD_MAX_UNFINISHED_TRANSITIONS = 1 << 24 };
Machine *fold_machine(const Fold *fold);
