#pragma once

#include "automata/sample.h"
#include "base/random.h"

/* Samples after the STAMINA competition. Half of 20,000 words are walks of the target that end in an
 * accepting state, and half are walks that were edited until the target rejects them. The distinct words of
 * each class are halved. One half gives `*tests`, of up to 1,500 words, and `share` of the other, with its
 * repeats, the result. Fails on a DFA that has too few such words. */
Sample *stamina_sample(const Machine *dfa, double share, Random *random, Sample **tests, GError **error);

/* The share of distinct words among as many walks as a sample starts from; 0 if they do not end. */
double stamina_variety(const Machine *dfa, Random *random);
