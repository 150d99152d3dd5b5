#pragma once

#include "learn/evolve/beam/core.h"

/* Evidence in the table is in PAIR_BIT, and stops at SUREST_PAIR. */
typedef uint8_t PairEvidence;
enum { PAIR_CONFLICT = UINT8_MAX, PAIR_LANES = 64 };

typedef struct PairWork PairWork;

/* What merging any two states of a core would show: the words that would come to meet, by stopping at one
 * state with one ending. Loops are followed only so far, so the evidence is an estimate and a conflict can be
 * missed, but none is made up. One table serves one thread. */
typedef struct {
    Bits evidence;       /* of the words that meet already */
    PairEvidence *cells; /* by state, then state. A row can be read up to a multiple of PAIR_LANES */
    size_t stride;
    uint64_t work; /* that the filling took */
    PairWork *scratch;
} PairTable;

PairTable *pair_table_new(const Endings *endings);
void pair_table_free(PairTable *table);

/* Returns false if words with different labels meet already. */
bool pair_table_fill(PairTable *table, const Core *core);

/* The same without the instructions that only some processors have. */
bool pair_table_fill_plain(PairTable *table, const Core *core);

static inline PairEvidence *pair_table_row(const PairTable *table, size_t state)
{
    return &table->cells[state * table->stride];
}
