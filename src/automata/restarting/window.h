#pragma once

#include "automata/restarting/words.h"

/* Up to eight tape symbols, the scanned one in the lowest byte and zeros after the last. */
typedef uint64_t Window;

enum { MAX_LOOKAHEAD = 7 };

static inline uint32_t window_length(Window window)
{
    return window ? 8 - (uint32_t)__builtin_clzll(window) / 8 : 0;
}

static inline uint8_t window_at(Window window, uint32_t position)
{
    return (uint8_t)(window >> 8 * position);
}

/* 0 for an empty one. */
static inline uint8_t window_last(Window window)
{
    return window ? window_at(window, window_length(window) - 1) : 0;
}

/* What the head sees at `position` of the word between its sentinels; position 0 is the left one. */
Window window_on(Word word, uint32_t position, uint32_t lookahead);

/* The positions that hold letters, as bits: those that a restart may delete. */
uint32_t window_letter_positions(Window window);

/* What is left without the positions whose bits are set. */
Window window_delete(Window window, uint32_t positions);

bool window_is_subsequence(Window part, Window window);

/* Writes the word with the window `from`, seen at `position`, replaced by `to`. Both hold the same
 * sentinels. `out` must not overlap the word. */
Word window_replace(Word word, uint32_t position, Window from, Window to, uint8_t *out);
