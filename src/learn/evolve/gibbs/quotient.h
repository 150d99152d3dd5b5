#pragma once

#include "learn/evolve/gibbs/edge_index.h"
#include "learn/evolve/gibbs/tally.h"
#include "learn/evolve/sample_tree.h"

/* The sample's tree with some nodes merged. Unlike a fold, which can only take back its latest merge, it
 * knows which steps run along each edge, so that any merge can be taken back, at the cost of walking the
 * sequences that use it. Nodes and edges exist only while some step uses them.
 *
 * A move is `quotient_cut`, perhaps `quotient_graft`, and then `quotient_keep` or `quotient_restore`. Fields
 * are read-only, and one quotient serves one thread. */

enum { NO_NODE = 0, ROOT_NODE = 1 };

/* Where a step lies, and its neighbours among the steps of that edge (0 for none). */
typedef struct {
    uint32_t node, edge, earlier, later;
} Place;

typedef struct {
    const SampleTree *tree;
    EdgeIndex index;
    Place *place;         /* by step */
    uint32_t *target;     /* by edge; NO_NODE if it does not exist */
    uint32_t *first_step; /* by edge */
    uint32_t *entries;    /* by node: the edges that lead to it, and the start */
    Tally tally;          /* by edge for a Mealy machine, else by node */
    uint32_t node_end, node_capacity;
    uint32_t merges; /* the entries of all nodes beyond their first */
    uint64_t links;  /* steps moved so far, as a measure of work */

    /* The move under way: the first step of each sequence on the edge that was cut. */
    uint32_t *tops, top_count;
    bool moved;
    uint32_t *former; /* by step: its node before the move */
    uint32_t *retired, retired_count, *spare, spare_count;
} Quotient;

Quotient *quotient_new(const SampleTree *tree);
void quotient_free(Quotient *quotient);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Quotient, quotient_free)

/* Starts again, merging the steps that `guide` takes to one state. Behind its undefined transitions, and
 * everywhere if it is NULL, the tree stays a tree. Returns false if the merges contradict the sample. */
bool quotient_load(Quotient *quotient, const Machine *guide);

/* Every node as a state, with its most likely output. */
Machine *quotient_machine(const Quotient *quotient);

/* The cost of the outputs, plus `merge_cost` for each merge. */
static inline Bits quotient_cost(const Quotient *quotient, Bits merge_cost)
{
    return quotient->tally.cost + quotient->merges * merge_cost;
}

/* Leads `edge` to a node of its own, behind which its sequences form a tree: the branch. */
void quotient_cut(Quotient *quotient, uint32_t edge);
/* Leads it to `node` instead, which lies outside the branch. Returns false if that contradicts the sample;
 * the move must then be restored. */
bool quotient_graft(Quotient *quotient, uint32_t node);
void quotient_keep(Quotient *quotient);
void quotient_restore(Quotient *quotient);
