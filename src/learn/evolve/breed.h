#pragma once

#include "learn/evolve/individual.h"
#include "learn/evolve/remerge.h"
#include "learn/evolve/word_board.h"

enum { WIDEST_BEAM = 1 << 18 };

/* What every turn of one run shares. */
typedef struct {
    const SampleTree *tree;
    const WordList *words; /* may be NULL */
    uint32_t max_states;   /* 0 for no bound */
    bool remerges, regrows;
} Breeding;

/* One thread's tools, made on first use. What they did before never changes a result. */
typedef struct {
    Remerger *remerger;
    Board *fold_board, *word_board;
} Workshop;

void workshop_clear(Workshop *workshop);

/* One member's share of a generation. */
typedef struct {
    Individual *member; /* replaced by each child that is no less fit; may be NULL */
    bool explores;      /* children start from the bare tree, not from the member */
    bool restarts;      /* an explorer sets the member aside, and goes on to improve what it finds */
    uint64_t quota;     /* of work; the last child may pass it */
    Random random;
    Effort effort;
    Individual *sibling; /* on return, the last child that was as small as the member, or NULL */
} Turn;

/* About what one lane of a beam takes, from the bare tree to a machine of this size. */
uint64_t breed_lane_work(const SampleTree *tree, uint64_t states);

/* Breeds children until the quota is spent, or the member comes to explain the sample other than after a
 * restart. */
void breed(const Breeding *breeding, Workshop *workshop, Turn *turn);

/* Breeds one child by a beam from the bare tree, on up to `threads` threads with a workshop each. */
void breed_widely(const Breeding *breeding, Workshop *workshops, uint32_t threads, uint32_t width,
                  Turn *turn);
