#include "learn/evolve/population.h"

Population *population_new(const SampleTree *tree, uint32_t max_states, uint32_t size)
{
    Population *population = g_new(Population, 1);
    *population = (Population){tree, max_states, size, g_new0(Individual *, size)};
    return population;
}

static void drop_peers(Population *population)
{
    for (uint32_t i = 0; i < MOST_PEERS; i++)
        individual_assign(&population->peers[i], NULL);
    population->peers_seen = 0;
}

void population_free(Population *population)
{
    drop_peers(population);
    for (uint32_t position = 0; position < population->size; position++)
        individual_unref(population->members[position]);
    g_free(population->members);
    g_free(population);
}

static bool is_fitter(const Population *population, const Individual *a, const Individual *b)
{
    return individual_compare(population->tree, population->max_states, a, b) < 0;
}

bool population_replace(Population *population, uint32_t position, Individual *newcomer)
{
    Individual **members = population->members;
    if (is_fitter(population, members[position], newcomer))
        return false;
    bool leads = is_fitter(population, newcomer, members[0]);
    if (leads && members[0] && newcomer->machine->states != members[0]->machine->states)
        drop_peers(population);
    individual_assign(&members[position], newcomer);
    for (; position && is_fitter(population, newcomer, members[position - 1]); position--) {
        members[position] = members[position - 1];
        members[position - 1] = newcomer;
    }
    return leads;
}

void population_select(Population *population)
{
    Individual **members = population->members;
    uint32_t last = population->size - 1;
    if (!individual_explains(members[0]))
        return;
    do
        population_replace(population, last, members[0]);
    while (!individual_explains(members[last]));
}

void population_note_peer(Population *population, Individual *individual)
{
    if (individual && individual->machine->states == population->members[0]->machine->states)
        individual_assign(&population->peers[population->peers_seen++ % MOST_PEERS], individual);
}
