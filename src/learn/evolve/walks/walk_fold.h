#pragma once

#include "learn/evolve/beam/board.h"
#include "learn/evolve/individual.h"
#include "learn/evolve/walks/walk_model.h"

/* A node of the prefix tree, together with the edge that first led to it. Node 0 is the root, so 0 also ends
 * a list. Counts are of accepted words, a repeated one counting for less. */
typedef struct {
    uint32_t input, sibling;
    uint32_t taken;  /* how often the edge is */
    uint32_t target; /* where the edge leads: this node, until it is merged */
    uint32_t first_child;
    uint32_t state; /* NONE while the node lies in a tree */
    WalkCounts counts;
} WalkNode;

/* A DFA's sample as walks. Immutable once it is estimated: threads share it. */
typedef struct {
    const PrefixTree *prefixes;
    WalkModel *model;
    WalkNode *nodes;
    uint32_t most_states, rejected_words;
    bool noisy;
    Bits violation_cost; /* of accepting a rejected word */
    Bits stray_cost;     /* of the label of a rejected word that has left the paths of the accepted ones */
    Bits blind_cost;     /* of the accepted words, if words are drawn without regard to the machine */
    Bits unexplained;    /* what a machine costs that only fits the rejected words by chance */
} Walks;

/* Blue-fringe merging of counts. An edge is open while it is taken and leads from a state into a tree. Edges
 * that only rejected words take stay undefined. Fields are read-only, and one fold serves one thread. */
typedef struct {
    const Walks *walks;
    WalkNode *nodes;
    uint32_t states;
    uint32_t *node_of; /* by state */
    uint32_t *edge_of; /* by state, then input; 0 for none */
    Bits violation_cost;
    GArray *trail; /* NULL unless decisions can be undone */
    uint32_t *queue;
    uint64_t work;
} WalkFold;

WalkFold *walk_fold_new(const Walks *walks, bool undoable);
void walk_fold_free(WalkFold *fold);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WalkFold, walk_fold_free)

/* Back to the bare tree, with the root as the only state. */
void walk_fold_reset(WalkFold *fold, Bits violation_cost);

static inline bool walk_fold_is_open(const WalkFold *fold, uint32_t edge)
{
    const WalkNode *node = &fold->nodes[edge];
    return node->taken && node->target == edge && node->state == NONE;
}

/* The busiest open edge, or 0. Sets `source` to the state that it leaves. */
uint32_t walk_fold_busiest(WalkFold *fold, uint32_t *source);

/* About the bits that merging saves, or CONTRADICTION if new states for the top of the edge's tree would save
 * more than `slack` beyond that. An edge costs `edge_cost`. */
Bits walk_fold_test(WalkFold *fold, uint32_t state, uint32_t edge, Bits edge_cost, Bits slack);

/* About what it saves to make two states one, their successors aside. */
Bits walk_fold_compare_states(WalkFold *fold, uint32_t first, uint32_t second, Bits edge_cost);

/* Returns the bits saved. */
Bits walk_fold_merge(WalkFold *fold, uint32_t state, uint32_t edge);
/* There must be fewer states than `most_states`. Returns the new one. */
uint32_t walk_fold_promote(WalkFold *fold, uint32_t edge);
/* Takes back all that was done since the trail had this length. */
void walk_fold_undo(WalkFold *fold, uint32_t mark);

/* These three are for a fold without open edges. The cost is that of the states' choices. */
Bits walk_fold_cost(const WalkFold *fold);
Machine *walk_fold_machine(const WalkFold *fold);
Individual *walk_fold_individual(const WalkFold *fold);
