#pragma once

#include "automata/machine.h"
#include "base/random.h"

/* A small machine of any kind, often partial, with unknown outputs, unreachable states, support, and names
 * that collide with the syntax of some format. */
Machine *awkward_machine(Random *random);
