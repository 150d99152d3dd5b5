#pragma once

#include "learn/evolve/sample_tree.h"

/* An ending is what a labelled word has still to read after some prefix. Endings are numbered, the shorter
 * first, and a tail is an ending with its word's label: twice that number, plus 1 if the word is accepted. */
typedef uint32_t Tail;

/* The tails at every node of a DFA's prefix tree. Where there are very many endings, the longest are left
 * out. Immutable: threads share it. */
typedef struct {
    const PrefixTree *prefixes;
    uint32_t inputs, count;
    uint32_t *mass; /* by node: the labelled words that pass it or end there */
    size_t *first;  /* by node, and one more: where its tails begin. That of its own label comes first */
    Tail *tails;
    Tail *longer;        /* by input, then tail: the tail with that input in front; NONE if no word ends so */
    Tail *length_end;    /* by ending: the first tail that is longer */
    int16_t evidence[2]; /* of two rejected words that meet, and of two accepted ones, in PAIR_BIT */
} Endings;

enum { PAIR_BIT = 64 };

/* Whether the tree is a DFA's without noise, with both labels and few inputs. */
bool endings_suit(const SampleTree *tree);

Endings *endings_new(const SampleTree *tree);
void endings_free(Endings *endings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Endings, endings_free)
