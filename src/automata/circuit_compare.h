#pragma once

#include "automata/circuit.h"

/* Questions about all of a circuit's inputs, answered on its cubes. They are as hard as satisfiability, so
 * each fails after some seconds' work on a circuit that is too intricate. */

/* Sets `*witness` to a shortest sequence of inputs, without outputs, that only one of two circuits of equal
 * width defines, or on which their outputs disagree; to NULL when there is none. */
bool circuit_distinguish(const Circuit *a, const Circuit *b, Sample **witness, GError **error);

/* Sets whether every state defines every vector. */
bool circuit_is_complete(const Circuit *circuit, bool *complete, GError **error);

/* The reachable part with equivalent states merged, where bits that do not matter count as 0. A merged state
 * has the rows of all its members. `likely` are vectors that may tell states apart; they only save time. */
Circuit *circuit_minimise(const Circuit *circuit, const Alphabet *likely, GError **error);
