#include "learn/evolve/round.h"

#include "base/parallel.h"

typedef struct {
    const Operator *chosen;
    Turn *turns;
    bool racing;
    Workshop *workshops;
    uint32_t threads_per_turn;
    atomic_uint last_needed;
} Race;

static void take_turn(uint32_t index, uint32_t worker, void *context)
{
    Race *race = context;
    if (index > race->last_needed)
        return;
    /* A copy, because neighbours in the array would share cache lines between threads. */
    Turn turn = race->turns[index];
    turn.workshop = &race->workshops[worker];
    turn.threads = race->threads_per_turn;
    turn.meter.last_needed = &race->last_needed;
    turn.meter.job = index;
    race->chosen->take_turn(&turn);
    turn.meter.last_needed = NULL;
    race->turns[index] = turn;
    if (!race->racing || !individual_explains(turn.fittest[MODEL_LABELS]))
        return;
    uint32_t last = race->last_needed;
    while (index < last && !atomic_compare_exchange_weak(&race->last_needed, &last, index))
        continue;
}

uint32_t round_run(const Operator *chosen, Turn *turns, uint32_t count, bool racing, Workshop *workshops,
                   uint32_t threads)
{
    Race race = {chosen, turns, racing, workshops, count == 1 ? threads : 1, count - 1};
    parallel_for(threads, count, take_turn, &race);
    return race.last_needed + 1;
}
