#pragma once

#include "learn/merge/prefix_tree.h"

/* Rejected words as walks that were then edited: a symbol inserted, dropped or replaced here and there. The
 * stretches between the edits show parts of the machine that no accepted word has shown. How many edits a
 * word has is estimated, so words that are nothing like walks give no evidence. */

/* The bits by which the rejected words get cheaper if a DFA gains one thing. They may be negative. */
typedef struct {
    float *targets; /* by undefined transition, then the state that it would lead to */
    float *ends;    /* by rejecting state: if it accepted */
} NearMisses;

/* A walk takes each symbol of its state alike, and ends `end_weight` times as readily. Takes time in
 * proportion to the words' steps times the machine's states and defined transitions. */
NearMisses near_misses_weigh(const PrefixTree *prefixes, const Machine *machine, double end_weight);
void near_misses_clear(NearMisses *evidence);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NearMisses, near_misses_clear)
