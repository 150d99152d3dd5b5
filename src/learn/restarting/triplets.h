#pragma once

#include "automata/restarting/requirements.h"
#include "base/random.h"

/* Hoffmann's coding of a nondeterministic R-automaton: a fixed number of triplets, one for each instruction.
 */
typedef struct {
    uint32_t state;
    uint32_t
        action; /* as an instruction's, but a restart is ACTION_RESTART + its deleted positions as bits */
    Window window;
} Triplet;

typedef struct {
    uint32_t states; /* without the halting ones */
    uint32_t lookahead, letters, length;
} TripletCode;

void triplets_draw(const TripletCode *code, Triplet *genome, Random *random);

/* The child gets `share` triplets drawn from `first`, and the rest from `second`. */
void triplets_cross(const TripletCode *code, const Triplet *first, const Triplet *second, uint32_t share,
                    Triplet *child, Random *random);

/* Redraws each item of each triplet with the chance `rate`. Every instruction stays valid. */
void triplets_mutate(const TripletCode *code, Triplet *genome, double rate, Random *random);

/* Replaces the instructions of an automaton that has the code's states and lookahead. */
void triplets_decode(const TripletCode *code, const Triplet *genome, RestartingAutomaton *automaton);

/* The product of the shares met of each kind, an empty kind counting 1. Where the share of positive words (or
 * simplifications) is under 1/handicap of that of negative ones, or the reverse, their ratio is a factor too.
 */
double product_fitness(const uint32_t met[REQUIREMENT_KINDS], const uint32_t total[REQUIREMENT_KINDS],
                       double handicap);
