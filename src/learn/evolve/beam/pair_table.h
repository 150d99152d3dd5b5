#pragma once

#include "learn/evolve/beam/core.h"

/* Evidence in the table is in PAIR_BIT, and stops at SUREST_PAIR. */
enum { PAIR_CONFLICT = -1, SUREST_PAIR = 32 * PAIR_BIT - 1 };

typedef struct PairWork PairWork;

/* What merging any two states of a core would show: the words that would come to meet, by stopping at one
 * state with one ending. Loops are followed only so far, so the evidence is an estimate and a conflict can be
 * missed, but none is made up. One table serves one thread. */
typedef struct {
    Bits evidence;  /* of the words that meet already */
    int16_t *cells; /* by state, then state */
    size_t stride;
    uint64_t work; /* that the filling took */
    PairWork *scratch;
} PairTable;

PairTable *pair_table_new(const Endings *endings);
void pair_table_free(PairTable *table);

/* Returns false if words with different labels meet already. */
bool pair_table_fill(PairTable *table, const Core *core);

static inline int16_t *pair_table_row(const PairTable *table, uint32_t state)
{
    return &table->cells[state * table->stride];
}
