#pragma once

#include "automata/sample.h"

/* Words are arrays of uint32_t inputs. */
GArray *word_new(void);

/* Appends to `sample` what the target answers to `word`, as far as it defines it. A DFA gives its last
 * label only. */
void run_target(const Machine *target, const GArray *word, Sample *sample);

/* Wide enough to stand for the word. */
uint64_t word_hash(const uint32_t *word, uint32_t length);

/* A set of words. Adding returns whether the word is new. */
GHashTable *word_set_new(void);
bool word_set_add(GHashTable *set, const uint32_t *word, uint32_t length);

/* The first way to each state in breadth-first order, as the transition that enters it: NONE for the initial
 * state and for those out of reach. The caller frees the array. */
uint32_t *access_tree(const Machine *machine);

/* Sets `word` to the way to a reachable state, or through one of its transitions. */
void access_word(const Machine *machine, const uint32_t *tree, uint32_t state, GArray *word);
void transition_word(const Machine *machine, const uint32_t *tree, size_t transition, GArray *word);

/* The length of the longest such way. */
uint32_t machine_depth(const Machine *machine);
