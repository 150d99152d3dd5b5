#pragma once

#include "learn/evolve/beam/board.h"
#include "learn/evolve/beam/word_list.h"

/* A board for labelled words. Each word runs as far as the decided transitions take it, and waits at an open
 * one with some suffix still to read. Two words meet when they wait at one place with the same suffix. All
 * sets of words are bits, so that `word_survey` can try every merge at once.
 *
 * A state has a place for each input, and then one where the words that end in it wait for good. */

typedef struct {
    uint32_t word, length; /* of its suffix */
    uint32_t place, earlier;
} PendingWord;

typedef struct {
    uint32_t target; /* NONE while open */
    uint32_t latest; /* pending word, or 0 */
    uint32_t mass;   /* its pending words */
} WordPlace;

typedef struct {
    uint32_t place, pending, states;
} WordMove;

typedef struct WordSurvey WordSurvey;

typedef struct {
    Board board;
    const WordList *list;
    const BitTables *tables;
    WordPlace *places;
    /* Of words that meet, only the first counts as a pending word. A decided place keeps its own, for
     * undoing. */
    PendingWord *pending;
    uint32_t pending_end;
    PendingWord *running, *arrived; /* during a decision; a runner's place is its state's first */
    WordBlock *waiting_at;          /* sets by place */
    WordBlock *waiting_with;        /* sets by the length of the suffix */
    /* Sets by place, length, label: the words that share such a suffix with a pending word of that label. */
    WordBlock *sharers;
    WordMove *moves;
    uint32_t move_count;
    WordSurvey *survey;
} WordBoard;

/* The most states that a board for these words can afford. */
uint32_t word_board_most_states(const WordList *list);

/* With room for `states` states. */
Board *word_board_new(const WordList *list, const BitTables *tables, uint32_t states);

/* The set for rejected pending words; that for accepted ones follows. */
static inline WordBlock *word_board_sharers(const WordBoard *board, size_t place, size_t length)
{
    return &board->sharers[(place * board->list->lengths + length) * 2 * board->list->blocks];
}
