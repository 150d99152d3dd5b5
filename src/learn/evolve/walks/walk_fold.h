#pragma once

#include "learn/evolve/beam/board.h"
#include "learn/evolve/individual.h"
#include "learn/evolve/walks/habits.h"
#include "learn/evolve/walks/walk_model.h"

/* A node of the prefix tree, together with the edge that first led to it. Node 0 is the root, so 0 also ends
 * a list. Counts are of accepted words. */
typedef struct {
    uint32_t input, sibling;
    uint32_t taken;  /* how often the edge is */
    uint32_t target; /* where the edge leads: this node, until it is merged */
    uint32_t first_child;
    uint32_t state; /* NONE while the node lies in a tree */
    WalkCounts counts;
    uint32_t priced; /* whether `price` is that of the present counts */
    Bits price;
} WalkNode;

/* A DFA's sample as walks. Immutable once it is estimated: threads share it. */
typedef struct {
    const PrefixTree *prefixes;
    WalkModel *model;
    WalkNode *nodes;
    uint32_t most_states, rejected_words;
    uint32_t quiet; /* an edge that is taken no more often says little about its target */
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
    Habits *habits; /* of the decisions so far */
    bool undoable;
    GArray *trail, *marks;
    Merge *merges;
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

/* The states that an open edge might lead to, each with the bits that this saves beyond a new state. The fold
 * owns them. Leaves out those that the top of the edge's tree clearly differs from. */
Outlook walk_fold_survey(WalkFold *fold, uint32_t source, uint32_t edge);

/* Leads an open edge to `state`, or to a new one if that is PROMOTE and there are fewer than `most_states`.
 * If the fold is undoable, returns the bits saved, less those that name the target. */
Bits walk_fold_decide(WalkFold *fold, uint32_t source, uint32_t edge, uint32_t state);
/* Takes back the latest decision. */
void walk_fold_undo(WalkFold *fold);

/* Of what the words do at one node. */
Bits walk_fold_node_cost(const WalkFold *fold, uint32_t node);

/* Open edges are left undefined. */
Machine *walk_fold_machine(const WalkFold *fold);
/* For a fold without open edges, which must be reset before the next decision. */
Individual *walk_fold_individual(WalkFold *fold);
