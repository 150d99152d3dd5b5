#pragma once

#include "automata/alphabet.h"

#include <stdbool.h>

/* Symbols as patterns of '0', '1' and '-', perhaps with blanks between them. */

/* Whether all names are such patterns of one shape, and are either named signals or more than one bit. */
bool patterns_are_bits(const Alphabet *alphabet);

/* For an alphabet of bits: whether every vector has exactly one symbol. */
bool patterns_are_all_vectors(const Alphabet *alphabet);

/* Replaces the strings by fewer that cover exactly the same vectors. They may overlap. */
void patterns_merge(GPtrArray *patterns);
