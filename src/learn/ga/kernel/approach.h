#pragma once

#include "learn/ga/kernel/tape.h"

enum {
    LANES = 16,
    MAX_WORDS = 129, /* enough for the empty word and each input of a vector kernel */
};

/* The inputs that lead to the first step of each lane, when a tape is cut into lanes of equal length. They
 * are spelled in short words, so that a table for each word takes a machine over several steps at once. Word
 * 0 is empty, and word w followed by input i is word `w * inputs + i + 1`. Each lane has an even number of
 * words. */
typedef struct {
    uint32_t words;      /* as a word, this number means: back to the initial state */
    uint32_t end[LANES]; /* by lane: where its part of `word` ends, which goes on from the lane before */
    uint8_t word[];
} Approach;

/* For `free`. */
Approach *approach_new(const Tape *tape, uint32_t rows);
