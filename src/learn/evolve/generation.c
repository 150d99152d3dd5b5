#include "learn/evolve/generation.h"

#include "base/parallel.h"

typedef struct {
    const Breeding *breeding;
    Turn *turns;
    bool racing;
    Workshop *workshops;
    atomic_uint last_needed;
} Generation;

static void take_turn(uint32_t index, uint32_t worker, void *context)
{
    Generation *generation = context;
    if (index > generation->last_needed)
        return;
    /* A copy, because neighbours in the array would share cache lines between threads. */
    Turn turn = generation->turns[index];
    turn.effort.last_needed = &generation->last_needed;
    turn.effort.turn = index;
    breed(generation->breeding, &generation->workshops[worker], &turn);
    turn.effort.last_needed = NULL;
    generation->turns[index] = turn;
    if (!generation->racing || !individual_explains(turn.member))
        return;
    uint32_t last = generation->last_needed;
    while (index < last && !atomic_compare_exchange_weak(&generation->last_needed, &last, index))
        continue;
}

uint32_t generation_run(const Breeding *breeding, Turn *turns, uint32_t count, bool racing,
                        Workshop *workshops, uint32_t threads)
{
    Generation generation = {breeding, turns, racing, workshops, count - 1};
    parallel_for(threads, count, take_turn, &generation);
    return generation.last_needed + 1;
}
