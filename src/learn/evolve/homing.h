#pragma once

#include "learn/evolve/turn.h"

/* A few long sequences share no prefixes to draw evidence from. Cut wherever it is known to be in one state,
 * a long sequence becomes many from one start, and their machine follows all but the first few steps. */
bool homing_suits(const Sample *sample);

bool homing_has_succeeded(const Space *space, const Individual *fittest);

/* A child of a machine that follows the sequences but for their first steps. */
void homing_lead_into(Turn *turn, const Machine *core);

/* Cuts after a landmark: a short run of inputs and outputs that seems always to end in one state. */
void homing_by_context(Turn *turn);

/* Cuts at the commonest of a soft machine's `states`. `sure_states` is by node of the prefix tree. */
void homing_by_states(Turn *turn, const uint32_t *sure_states, uint32_t states);
