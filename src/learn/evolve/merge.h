#pragma once

#include "learn/evolve/turn.h"

/* The answers of plain merging are individuals too, so that evolve's is never larger: RPNI's, for which
 * characteristic samples are made, and then EDSM's. Where merging fails it is also slow, so each turn carries
 * on where the last one stopped, and the operator retires once it passes the fittest. */
void merge_by_rpni(Turn *turn);
/* Also looks for a lower bound on the states. */
void merge_by_edsm(Turn *turn);
