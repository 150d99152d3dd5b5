#include "tuning/race.h"

#include "report/statistics/significance.h"

#include <math.h>

/* Stricter than in a report, since each stage looks again and the leader is picked after the fact. */
static const double DROPPING_LEVEL = 0.01;

struct Race {
    uint32_t candidates;
    RaceStanding *standings;
    GHashTable *positions; /* from a unit to its position, plus 1 */
    GArray **merits;       /* by candidate, then by position */
};

Race *race_new(uint32_t candidates)
{
    Race *race = g_new(Race, 1);
    *race =
        (Race){candidates, g_new0(RaceStanding, candidates),
               g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL), g_new(GArray *, candidates)};
    for (uint32_t i = 0; i < candidates; i++)
        race->merits[i] = g_array_new(false, true, sizeof(double));
    return race;
}

void race_free(Race *race)
{
    for (uint32_t i = 0; i < race->candidates; i++)
        g_array_unref(race->merits[i]);
    g_free(race->merits);
    g_hash_table_unref(race->positions);
    g_free(race->standings);
    g_free(race);
}

void race_record(Race *race, uint64_t unit, uint32_t candidate, Score score)
{
    guint position = GPOINTER_TO_UINT(g_hash_table_lookup(race->positions, &unit));
    if (!position) {
        position = g_hash_table_size(race->positions) + 1;
        g_hash_table_insert(race->positions, g_memdup2(&unit, sizeof unit), GUINT_TO_POINTER(position));
    }
    GArray *merits = race->merits[candidate];
    g_array_set_size(merits, MAX(merits->len, position));
    /* A success outweighs any saving of time. */
    g_array_index(merits, double, position - 1) += score.grade - fmin(score.cost, 1) / 2;
    RaceStanding *standing = &race->standings[candidate];
    standing->total.grade += score.grade;
    standing->total.cost += score.cost;
    standing->blocks++;
}

const RaceStanding *race_standing(const Race *race, uint32_t candidate)
{
    return &race->standings[candidate];
}

uint32_t race_leader(const Race *race)
{
    const RaceStanding *leader = NULL;
    for (const RaceStanding *other = race->standings; other < race->standings + race->candidates; other++)
        if (!other->dropped &&
            (!leader || other->total.grade > leader->total.grade ||
             (other->total.grade == leader->total.grade && other->total.cost < leader->total.cost)))
            leader = other;
    return (uint32_t)(leader - race->standings);
}

static bool clearly_trails(const GArray *merits, const GArray *best)
{
    guint units = MIN(merits->len, best->len);
    g_autofree double *differences = g_new(double, units);
    double lead = 0;
    for (guint i = 0; i < units; i++)
        lead += differences[i] = g_array_index(best, double, i) - g_array_index(merits, double, i);
    return lead > 0 && significance_of_differences(differences, units) <= DROPPING_LEVEL;
}

bool race_can_tell(const Race *race)
{
    return significance_is_attainable(g_hash_table_size(race->positions),
                                      (size_t)lrint(SIGNIFICANCE_LEVEL / DROPPING_LEVEL));
}

uint32_t race_eliminate(Race *race)
{
    uint32_t leader = race_leader(race), left = 0;
    for (uint32_t i = 0; i < race->candidates; i++) {
        RaceStanding *standing = &race->standings[i];
        /* Until something succeeds, cost only tells who gives up first. */
        if (!standing->dropped && race->standings[leader].total.grade > 0) {
            standing->dropped = clearly_trails(race->merits[i], race->merits[leader]);
            standing->leaders_grade = race->standings[leader].total.grade;
        }
        left += !standing->dropped;
    }
    return left;
}
