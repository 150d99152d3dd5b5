#pragma once

#include "learn/evolve/individual.h"

enum { MOST_PEERS = 32 };

/* The machines that outlive a generation. Each holds a reference. */
typedef struct {
    Individual *fittest; /* NULL until there is one */
    /* The latest machines that were as small as the fittest: a sample of what the data leave open. */
    Individual *peers[MOST_PEERS];
    uint64_t peers_seen;
} Elite;

void elite_clear(Elite *elite);

void elite_replace(Elite *elite, Individual *newcomer);

/* Keeps `individual`, which may be NULL, among the peers if it is one. */
void elite_note_peer(Elite *elite, Individual *individual);
