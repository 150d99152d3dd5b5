#pragma once

#include "learn/restarting/stage.h"

/* The population for one lookahead. Automata compete only with others of their size, so small ones survive
 * beside larger ones that score better, and a niche holds one automaton for each behaviour. */
enum { LARGEST_NICHE = 48, NICHE_PLACES = 8 };

typedef struct {
    RestartingAutomaton *automaton;
    StageScore score;
} Resident;

typedef struct {
    Resident residents[NICHE_PLACES];
    uint32_t count;
} Niche;

/* Empty when zeroed. */
typedef struct {
    Niche of_size[LARGEST_NICHE + 1];
    uint32_t stage_size; /* at which the scores were taken */
} Niches;

/* The highest penalty with which an automaton of this size would be admitted. */
uint64_t niches_threshold(const Niches *niches, uint32_t size);

/* Copies the automaton in, if its score earns it a place. Ties go to the newcomer, so that the population
 * drifts across plateaus. */
void niches_admit(Niches *niches, const RestartingAutomaton *automaton, const StageScore *score);

/* A random resident, not much larger than the best one and of at most `largest`. The niche of size 0 must not
 * be empty. */
const Resident *niches_pick(const Niches *niches, uint32_t largest, Random *random);

/* Empties all niches. */
void niches_clear(Niches *niches);
