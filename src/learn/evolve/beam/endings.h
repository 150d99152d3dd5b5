#pragma once

#include "learn/evolve/sample_tree.h"

/* An ending is what a labelled word has still to read after some prefix, and a tail is an ending with its
 * word's label. Tails are places in a set of bits, which has room for every ending up to some length. The two
 * tails of an ending are neighbours, the rejected one first. */
typedef uint32_t Tail;

enum { PAIR_BIT = 8, SUREST_PAIR = 127, LIMB_BITS = 64, MOST_ENDING_LENGTHS = 32 };

/* The tails at every node of a DFA's prefix tree, but for those that are too long. Immutable: threads share
 * it. */
typedef struct {
    const PrefixTree *prefixes;
    uint32_t inputs, lengths;
    /* By length. Its tails take `span` bits from `start`, which begins a limb. They are those that are one
     * shorter, once for each input in front. */
    Tail start[MOST_ENDING_LENGTHS + 1], span[MOST_ENDING_LENGTHS];
    uint32_t *mass; /* by node: the labelled words that pass it or end there */
    size_t *first;  /* by node, and one more: where its tails begin. The shorter come first */
    Tail *tails;
    uint8_t *evidence; /* by tail: of two words that meet with it, in PAIR_BIT */
} Endings;

/* Whether the tree is a DFA's without noise, with both labels and few inputs. */
bool endings_suit(const SampleTree *tree);

/* `states` is a guess at the target's. */
Endings *endings_new(const SampleTree *tree, uint32_t states);
void endings_free(Endings *endings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Endings, endings_free)
