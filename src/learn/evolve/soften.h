#pragma once

#include "learn/evolve/turn.h"

/* Trains soft machines from random weights, as large as the quota allows. What one is sure of guides a child,
 * which is then improved. On long sequences, its surest state serves for homing instead. */
void soften(Turn *turn);
