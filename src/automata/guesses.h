#pragma once

#include "automata/sample.h"

/* A copy with a guess for each undefined transition. It follows similar states and inputs. A DFA is left to
 * reject what it cannot follow. */
Machine *machine_with_guesses(const Machine *known);

/* A method's answer mixes what its sample shows with guesses. The next three functions return a minimised
 * machine with its support, which answers the sample exactly as `answer` does. */

/* Leaves undefined every transition that the sample never takes. Never adds a state. */
Machine *machine_without_guesses(const Machine *answer, const Sample *sample);

/* The same, but a partial DFA keeps all its transitions: since it rejects what it cannot follow, it has
 * already said which ones there are. */
Machine *machine_as_learned(const Machine *answer, const Sample *sample);

/* Keeps the guesses, and guesses what is still undefined or unknown. Adds a state
 * only to a DFA that rejects some word of the sample by failing to follow it. */
Machine *machine_completed(const Machine *answer, const Sample *sample);
