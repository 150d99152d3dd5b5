#pragma once

#include "automata/sample.h"

/* Hashes of meaning, the same on every processor. */

/* Of a machine that `machine_minimise` gave. */
uint64_t digest_machine(const Machine *minimal);

/* Whatever the order of its sequences. */
uint64_t digest_sample(const Sample *sample);
