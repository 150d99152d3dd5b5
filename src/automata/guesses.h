#pragma once

#include "automata/sample.h"

/* A method's answer mixes what its sample shows with guesses. Both functions return a minimised machine with
 * its support, which answers the sample exactly as `answer` does. */

/* Leaves undefined every transition that the sample never takes. Never adds a state. */
Machine *machine_without_guesses(const Machine *answer, const Sample *sample);

/* Keeps the guesses, and makes each undefined transition a loop with its input's usual output. Adds a state
 * only to a DFA that rejects some word of the sample by failing to follow it. */
Machine *machine_completed(const Machine *answer, const Sample *sample);
