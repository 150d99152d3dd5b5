#pragma once

#include "learn/evolve/sample_tree.h"

/* A set of words has a bit for each, in as many of these as that takes. */
typedef uint64_t WordBlock __attribute__((vector_size(32), may_alias));
enum { WORDS_PER_BLOCK = 256 };

/* The last so many symbols of a word. */
typedef struct {
    uint32_t input;       /* the first of them; for the empty suffix, one past the alphabet */
    uint32_t first, last; /* the words that end in the same way */
} Suffix;

typedef struct {
    uint32_t length;
    bool accepted;
} LabelledWord;

/* A DFA's labelled words, sorted by their last symbol, then by the one before, and so on. Those that share an
 * suffix are therefore neighbours. Immutable: threads share it. */
typedef struct {
    const PrefixTree *prefixes;
    uint32_t count, blocks, inputs;
    uint32_t lengths; /* one more than the longest */
    LabelledWord *words;
    Suffix *suffixes;    /* by word, then length */
    WordBlock *accepted; /* a set */
    WordBlock *begin_on; /* sets by length, then input: the words whose suffix of that length begins so */
    Bits evidence[2];    /* of two rejected words that meet, and of two accepted ones */
} WordList;

/* NULL unless the tree is a DFA's without noise, and its words are labelled, short and not too many. */
WordList *word_list_new(const SampleTree *tree);
void word_list_free(WordList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WordList, word_list_free)

static inline const Suffix *word_suffix(const WordList *list, uint32_t word, uint32_t length)
{
    return &list->suffixes[(size_t)word * list->lengths + length];
}

static inline bool word_is_in(const WordBlock *set, uint32_t word)
{
    return ((const uint64_t *)set)[word / 64] >> word % 64 & 1;
}

static inline void word_flip(WordBlock *set, uint32_t word)
{
    ((uint64_t *)set)[word / 64] ^= UINT64_C(1) << word % 64;
}

/* Flips all words that share a suffix. Those of a long one lie within two limbs, which takes no branch. */
static inline void word_flip_sharers(WordBlock *set, const Suffix *suffix)
{
    uint64_t *first = (uint64_t *)set + suffix->first / 64, *last = (uint64_t *)set + suffix->last / 64;
    *first ^= UINT64_MAX << suffix->first % 64;
    *last ^= (UINT64_MAX << suffix->last % 64 << 1) ^ -(uint64_t)(last != first);
    while (++first < last)
        *first = ~*first;
}

/* `count` empty sets, which `free` frees. */
WordBlock *word_sets_new(const WordList *list, size_t count);
