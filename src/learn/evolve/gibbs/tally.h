#pragma once

#include "learn/evolve/output_model.h"

typedef struct {
    uint32_t label, votes, next;
} Ballot;

/* The labels that the sample has put in each slot of a machine, and what it costs to write them all down
 * when each slot has one true label. */
typedef struct {
    const OutputModel *model;
    Majority *majority; /* by slot */
    Bits cost;
    /* Without noise: set when a slot gets a second label. Removing the newcomers makes all right again. */
    bool contradicted;

    uint32_t *held; /* by slot: how many labels, or under noise its first ballot */
    Bits *slot_cost;
    bool *is_stale;
    uint32_t *stale, stale_count;
    Ballot *ballots;
    uint32_t ballot_end, spare_ballot;
} Tally;

/* For at most `labels` labels at a time. */
void tally_init(Tally *tally, const OutputModel *model, size_t slots, uint32_t labels);
void tally_clear(Tally *tally);

/* Under noise: adds votes, or takes them away. */
void tally_vote(Tally *tally, uint32_t slot, uint32_t label, int64_t votes);
/* Brings `majority` and `cost` up to date after labels were added or removed. */
void tally_settle(Tally *tally);

static inline void tally_add(Tally *tally, uint32_t slot, uint32_t label, const uint32_t *votes)
{
    if (tally->ballots) {
        tally_vote(tally, slot, label, *votes);
    } else if (tally->held[slot]++) {
        tally->contradicted |= tally->majority[slot] != majority_new(label, SURE);
    } else {
        tally->majority[slot] = majority_new(label, SURE);
        tally->cost += tally->model->cost[label];
    }
}

static inline void tally_remove(Tally *tally, uint32_t slot, uint32_t label, const uint32_t *votes)
{
    if (tally->ballots) {
        tally_vote(tally, slot, label, -(int64_t)*votes);
    } else if (!--tally->held[slot]) {
        tally->cost -= tally->model->cost[tally->majority[slot] / LEADS];
        tally->majority[slot] = 0;
    }
}

/* The most likely label, or NONE for an empty slot. */
static inline uint32_t tally_label(const Tally *tally, uint32_t slot)
{
    return tally->held[slot] ? tally->majority[slot] / LEADS : NONE;
}
