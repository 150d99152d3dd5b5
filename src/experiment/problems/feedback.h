#pragma once

#include "automata/restarting/language_test.h"
#include "experiment/problems/problem.h"

/* What a run on a language leaves in its search. */
typedef struct {
    RestartingAutomaton *automaton;
    Requirements *requirements; /* those of its round */
} LanguageAnswer;

/* Runs the method on `initial`, within `bounds`. With feedback it then adds the shortest words that the
 * answer misjudges and runs the method anew, until there are none, a round fails, or the budget ends. The
 * budget covers all rounds, and the search for those words. */
bool feedback_learn(const LanguageTest *test, const Requirements *initial, Bounds bounds, const Trial *trial,
                    Attempt *attempt, GError **error);
