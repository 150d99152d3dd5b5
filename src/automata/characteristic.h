#pragma once

#include "automata/sample.h"

/* Every transition, reached by its first way in breadth-first order, and followed by words that tell its
 * end from all other states. Merging in breadth-first order recovers a complete target from it. */
Sample *characteristic_sample(const Machine *target, GError **error);
