#pragma once

#include "learn/soft/weights.h"

/* A designed machine's state treats most inputs alike. These pull each row towards the mean of its
 * state's rows, as if it had `added` more uses like that. */

/* Changes the chances. */
void pooling_mix_targets(Weights *weights, float added);

/* Adds to the counts that are gathered for the next update. */
void pooling_add_outputs(Weights *weights, float added);
