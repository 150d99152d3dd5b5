#pragma once

#include "automata/sample.h"

/* A wide circuit's sample shows few of its input vectors, and hardly any twice, so no method can learn from
 * it as it is. Returns the sample with '-' for each input bit that shows no bearing on the outputs; NULL
 * where the inputs are not wires, are covered well enough, or all seem to matter. Unless it is `noisy`, the
 * sample is consistent, and so is the result. */
Sample *sample_on_relevant_bits(const Sample *sample, bool noisy);
