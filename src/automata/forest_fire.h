#pragma once

#include "automata/machine.h"
#include "base/random.h"

/* A minimal DFA of exactly `states` states, shaped like software, as in the STAMINA competition: a few states
 * are hubs, and most transitions are undefined. Fails where the growth keeps dying out, as it does with many
 * states on few inputs. */
Machine *forest_fire_dfa(uint32_t states, uint32_t inputs, Random *random, GError **error);
