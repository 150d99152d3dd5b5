#pragma once

#include "automata/circuit.h"

/* Appends the machine with one row to a transition. Other tools see a Mealy machine over bit vectors;
 * comments hold the rest, from which our reader restores it. */
void kiss2_write(const Machine *machine, GString *out);

/* Appends the rows as they are. */
void kiss2_write_circuit(const Circuit *circuit, GString *out);
