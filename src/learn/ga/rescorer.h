#pragma once

#include "learn/ga/kernel/fitness.h"

/* Scores a genome that changes one gene at a time. It remembers the state at every step and which steps take
 * each transition, and follows a change only from those steps until the old path is met again. */
typedef struct Rescorer Rescorer;

Rescorer *rescorer_new(const Objective *objective);
void rescorer_free(Rescorer *rescorer);

/* Scores a genome from scratch, and returns its loss. */
uint64_t rescorer_start(Rescorer *rescorer, const Gene *genome);

/* The genome as last started or kept. */
const Gene *rescorer_genome(const Rescorer *rescorer);

/* The loss of `genome`, which differs from that one only in `gene` and in rows that the sample did not reach.
 * One of the next two calls must follow. */
uint64_t rescorer_try(Rescorer *rescorer, const Gene *genome, uint32_t gene);
void rescorer_keep(Rescorer *rescorer, const Gene *genome, uint32_t gene);
void rescorer_undo(Rescorer *rescorer);

/* How many steps the change being tried has put in another state. */
size_t rescorer_moves(const Rescorer *rescorer);
