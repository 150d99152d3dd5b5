#pragma once

#include "automata/sample.h"

/* The numbers of the sequences, in dictionary order of their inputs, then of their outputs, so
 * that the arrangement of a file's lines does not matter. The caller frees the array. */
uint32_t *sample_order(const Sample *sample);

/* Also gives, for each place in that order, how many inputs its sequence shares with the one before. */
uint32_t *sample_order_with_prefixes(const Sample *sample, uint32_t **shared);

/* How many inputs two sequences share before they part. */
uint32_t sample_common_prefix(const Sample *sample, uint32_t a, uint32_t b);

/* Whether a sequence has the same inputs as the one before it. */
bool sample_repeats_inputs(const Sample *sample, uint32_t sequence);
