#pragma once

#include "learn/restarting/stage.h"

/* The main mutation: changes what an automaton does at one point of its work on a requirement that it fails.
 * So only windows that occur in the examples are ever tried. */
typedef struct {
    const Stage *stage;
    Simulator *simulator; /* with the automaton loaded */
    Random *random;
    uint32_t most_states; /* without the halting ones */
    bool allows_choice;   /* it may add a restart beside another instruction */
    uint8_t *reduced;     /* room for the longest word */
} Repairer;

void repair(const Repairer *repairer, RestartingAutomaton *automaton, Requirement failed);
