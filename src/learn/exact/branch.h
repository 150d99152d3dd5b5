#pragma once

#include "learn/exact/finding.h"
#include "learn/merge/fold.h"
#include "learn/search.h"

/* What is left to search of one part of the tree of decisions on the fold. Every consistent machine within
 * the bound is reached by exactly one way through that tree. A branch is plain data, so that any thread can
 * carry on with it. */
typedef struct {
    GArray *path;    /* the decisions that led to where it stands */
    GArray *pending; /* a stack of untried alternatives to those, the deepest on top */
    bool unopened;   /* the whole tree */
} Branch;

void branch_init(Branch *branch, bool whole_tree);
void branch_clear(Branch *branch);

static inline bool branch_is_done(const Branch *branch)
{
    return !branch->unopened && !branch->pending->len;
}

/* The depth of the alternative that `branch_split` would give away, or NONE if it has none to spare. */
uint32_t branch_spare_depth(const Branch *branch);
/* Moves the shallowest alternative to a branch that is done. */
void branch_split(Branch *branch, Branch *idle);

typedef struct {
    uint32_t bound;     /* on states */
    uint64_t decisions; /* the most that it may try; on return, how many it did */
    Finding finding;    /* on return; never `refuted`, which takes all branches */
} BranchTurn;

/* Searches depth first for about a millisecond, and leaves the fold as it found it: untouched. What happens
 * depends on the branch and the turn alone, unless the search is interrupted, which spoils the branch and
 * returns false. */
bool branch_explore(Branch *branch, Fold *fold, Search *search, BranchTurn *turn);
