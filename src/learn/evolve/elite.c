#include "learn/evolve/elite.h"

static void drop_peers(Elite *elite)
{
    for (uint32_t i = 0; i < MOST_PEERS; i++)
        individual_assign(&elite->peers[i], NULL);
    elite->peers_seen = 0;
}

void elite_clear(Elite *elite)
{
    drop_peers(elite);
    individual_assign(&elite->fittest, NULL);
}

static bool is_peer(const Elite *elite, const Individual *individual)
{
    return individual && elite->fittest && individual->machine->states == elite->fittest->machine->states;
}

void elite_replace(Elite *elite, Individual *newcomer)
{
    if (!is_peer(elite, newcomer))
        drop_peers(elite);
    individual_assign(&elite->fittest, newcomer);
}

void elite_note_peer(Elite *elite, Individual *individual)
{
    if (is_peer(elite, individual))
        individual_assign(&elite->peers[elite->peers_seen++ % MOST_PEERS], individual);
}
