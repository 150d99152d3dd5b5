#pragma once

#include "learn/meter.h"
#include "learn/method.h"

extern const Method evolve_method;

/* Runs evolve without its consensus, as a part of another search. It keeps to the limits of `meter`, and adds
 * to its counts. It also stops at `goal` states. With `of_pieces` it serves homing, and neither homes nor
 * softens. Returns its own search. */
Search *evolve_errand(const Task *task, Meter *meter, uint32_t goal, bool of_pieces);
