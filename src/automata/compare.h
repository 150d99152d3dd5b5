#pragma once

#include "automata/sample.h"

/* Returns a shortest input sequence on which `other` does not answer as `target` does, as a sample of one
 * sequence with the target's outputs, or NULL when there is none. What the target leaves undefined or
 * unknown is not compared. Symbols match by name, and `other` answers as in simulate.h. */
Sample *machine_distinguish(const Machine *target, const Machine *other);
