#pragma once

#include "automata/alphabet.h"

#include <stdbool.h>
#include <string.h>

/* A tape holds a byte for each symbol: an alphabet's symbol s is the letter FIRST_LETTER + s. */
enum {
    LEFT_END = 1,
    RIGHT_END,
    FIRST_LETTER,
    MAX_LETTERS = 250,
    FOREIGN_LETTER = 255, /* stands for any symbol that the alphabet lacks */
};

/* A set of positions in a word, as bits. */
typedef __uint128_t Positions;

static inline uint32_t first_position(Positions set)
{
    return (uint64_t)set ? __builtin_ctzll((uint64_t)set) : 64 + __builtin_ctzll((uint64_t)(set >> 64));
}

/* Borrowed letters, without sentinels. */
typedef struct {
    const uint8_t *letters;
    uint32_t length;
} Word;

/* Shorter words first, then by their letters. */
static inline int word_compare(Word a, Word b)
{
    if (a.length != b.length)
        return a.length < b.length ? -1 : 1;
    return a.length ? memcmp(a.letters, b.letters, a.length) : 0;
}

/* Steps to the next word of the same length; false after the last, which wraps to the first. */
bool word_advance(uint8_t *letters, uint32_t length, uint32_t alphabet_size);

/* A list of words, empty when zeroed. Adding one invalidates the Words borrowed from it. */
typedef struct {
    uint8_t *letters;
    size_t *end;
    uint32_t count, capacity;
    size_t size, letter_capacity;
} Words;

uint32_t words_add(Words *words, Word word);
void words_clear(Words *words);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Words, words_clear)

static inline Word words_at(const Words *words, uint32_t index)
{
    g_assert(index < words->count);
    size_t start = index ? words->end[index - 1] : 0;
    return (Word){words->letters + start, (uint32_t)(words->end[index] - start)};
}

/* Distinct words, numbered as they arrive. Empty when zeroed. */
typedef struct {
    Words words;
    uint32_t *slots;
    uint32_t slot_count;
} Lexicon;

/* The word's number, or NONE. */
uint32_t lexicon_find(const Lexicon *set, Word word);
/* Returns whether the word is new. */
bool lexicon_add(Lexicon *set, Word word);
/* Drops all but the first `count` words. */
void lexicon_truncate(Lexicon *set, uint32_t count);
/* Empties the set and keeps its memory. */
void lexicon_reset(Lexicon *set);
void lexicon_clear(Lexicon *set);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lexicon, lexicon_clear)
