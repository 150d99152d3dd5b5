#pragma once

#include "learn/evolve/turn.h"

/* Children of the fittest machine, until the quota is spent. The first two forget its weakest parts. */
void mutate_by_remerging(Turn *turn);
void mutate_by_regrowing(Turn *turn);
/* Leads all ways into a state to the one most like it. */
void mutate_by_joining(Turn *turn);
/* Under noise: copies the states before an error, so that they can come to differ. */
void mutate_by_splitting(Turn *turn);

/* One child of a machine that may contradict the sample. */
void mutate_to_mend(Turn *turn, const Machine *draft);

/* A mix of those that suit the sample. */
void mutate_by_habits(Turn *turn);
void mutate_in_all_ways(Turn *turn);
