#pragma once

#include "learn/evolve/beam/board.h"
#include "learn/evolve/gibbs/remerge.h"
#include "learn/evolve/space.h"

typedef enum { BOARD_FOLD, BOARD_WALKS, BOARDS } BoardKind;

/* One thread's tools, made on first use. What they did before never changes a result. */
typedef struct {
    Remerger *remerger;
    WalkFold *walk_fold;
    Board *boards[BOARDS];
} Workshop;

void workshop_clear(Workshop *workshop);

/* One lineage's time with one operator. */
typedef struct {
    Space *space;
    Workshop *workshop; /* the first of one for each thread */
    uint32_t threads;
    uint64_t quota; /* of work; the last child may pass it */
    Random random;
    Meter meter;
    uint64_t *memory; /* the operator's own, from turn to turn, if it runs alone; 0 at first */

    Individual *fittest[MODELS]; /* each is replaced by a child that is no less fit; may be NULL */
    Individual *sibling;         /* the last child that was as small as the fittest, or NULL */
    bool habitual;               /* its beams expect habits, and seek the cheapest machine */
    bool promising;              /* it has come near to a gain */
    bool retires;                /* the operator has nothing more to give */
    bool hopeless;               /* or nothing that could explain the sample */
} Turn;

/* Whether there is work left for another child. */
bool turn_goes_on(Turn *turn);

bool turn_happens(Turn *turn, uint32_t percent);

/* Scores a machine on the labels, and admits it. Takes it over. Either may be NULL. */
void turn_judge(Turn *turn, Machine *machine);
void turn_admit(Turn *turn, Individual *child);

/* Admits a copy of a machine whose design is written in `cost` bits, if it may be the answer. */
void turn_judge_design(Turn *turn, const Machine *machine, Bits cost);

/* The two ways from `guide`, which may be partial or NULL, to a machine of about `states` states. */
void turn_remerge(Turn *turn, const Machine *guide, uint32_t states, uint32_t patience);
void turn_regrow(Turn *turn, const Machine *guide, uint32_t states, uint32_t width);

/* About what one lane of a beam takes, from the bare tree to a machine of this size. */
uint64_t turn_lane_work(const Turn *turn, uint64_t states);

/* The width at which a beam that runs alone uses up its quota, judging by its last one. Call
 * `turn_note_width` after it. */
uint32_t turn_width(const Turn *turn, uint32_t states);
void turn_note_width(Turn *turn, uint32_t width);
