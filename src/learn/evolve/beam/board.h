#pragma once

#include "automata/machine.h"
#include "base/bits.h"

/* A sample on its way to a machine, as a beam search sees it: some states, and open transitions that are
 * decided one at a time. Equal decisions give equal boards, and one board serves one thread. */
typedef struct Board Board;

/* In place of a state: the transition leads to a new one. */
#define PROMOTE NONE
/* In place of evidence. */
#define CONTRADICTION INT64_MIN

/* The log prior of the next decision. */
typedef struct {
    Bits merge, promote;
} Prior;

typedef struct {
    uint32_t state;
    Bits evidence;
} Merge;

/* The transition that is best decided next. */
typedef struct {
    uint32_t open; /* NONE when the machine is finished */
    Merge *merges; /* those that may succeed; the board owns them */
    uint32_t merge_count;
    Bits promotion; /* its evidence */
} Outlook;

typedef struct {
    /* May leave out merges with less evidence than `needed`. */
    Outlook (*survey)(Board *board, Prior prior, Bits needed);
    /* Returns the evidence. A decision that ends in CONTRADICTION must be undone like any other. */
    Bits (*decide)(Board *board, uint32_t open, uint32_t state);
    /* Takes back the latest decision. */
    void (*undo)(Board *board);
    Machine *(*machine)(const Board *board);
    void (*destroy)(Board *board);
} BoardRules;

struct Board {
    const BoardRules *rules;
    uint32_t states;
    uint64_t work, evaluations; /* so far */
};

static inline void board_free(Board *board)
{
    board->rules->destroy(board);
}
