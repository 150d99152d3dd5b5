#pragma once

#include "automata/machine.h"

/* Fills in the transitions of `copy` that `known` leaves undefined. Designed machines are repetitive, so
 * other states vote with what they do on that input, and other inputs with what they do in that state, each
 * as strongly as it is alike elsewhere. Takes time in proportion to the table. */
void likeness_fill(const Machine *known, Machine *copy);
