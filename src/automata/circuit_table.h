#pragma once

#include "automata/circuit.h"

/* From a circuit's rows to a machine's table. */

typedef enum { DONT_CARES_AS_ZERO, DONT_CARES_KEPT } DontCares;

/* The circuit on these inputs alone, with the same states. `vectors` gives the bits of each input; mostly
 * that is `inputs->names`. Fails where rows disagree on one of them, or the table is too large. */
Machine *circuit_tabulate(const Circuit *circuit, const Alphabet *inputs, char *const *vectors,
                          DontCares dont_cares, GError **error);

/* Fails on the first two rows with '-' in their inputs that overlap and disagree. */
bool circuit_check_overlaps(const Circuit *circuit, GError **error);

/* The circuit on every vector that it defines. Fails when those are too many to list. */
Machine *circuit_expand(const Circuit *circuit, GError **error);

/* For the eye: a machine whose symbols are the rows' cubes and patterns. */
Machine *circuit_outline(const Circuit *circuit, GError **error);
