#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Candidates run side by side on the same blocks, and those that clearly trail the leader drop out, as in
 * Birattari's F-Race but with paired permutation tests. */
typedef struct Race Race;

typedef struct {
    double grade; /* from 0 to 1 */
    double cost;  /* the share of the budget that the run spent */
} Score;

typedef struct {
    Score total;
    uint64_t blocks;
    bool dropped;
    double leaders_grade; /* once dropped: the total of the leader then, on the same blocks */
} RaceStanding;

Race *race_new(uint32_t candidates);
void race_free(Race *race);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Race, race_free)

/* `unit` is any number that names what is independent, such as a target. Its runs add up to one observation.
 */
void race_record(Race *race, uint64_t unit, uint32_t candidate, Score score);

const RaceStanding *race_standing(const Race *race, uint32_t candidate);

/* Of those that are left, the one with the highest total grade, and then the lowest cost. */
uint32_t race_leader(const Race *race);

/* Whether any outcome on its units so far could drop a candidate. */
bool race_can_tell(const Race *race);

/* Drops the clear losers, once all that are left have run the same blocks. Returns how many are left. */
uint32_t race_eliminate(Race *race);
