#include "learn/ga/population.h"

#include "learn/ga/decode.h"
#include "learn/ga/kernel/allocate.h"
#include "learn/ga/layout.h"
#include "learn/ga/mutation.h"
#include "learn/ga/registry.h"
#include "learn/ga/scoring_team.h"

typedef struct {
    Gene *genomes;
    uint64_t *losses;
} Generation;

typedef struct {
    const Problem *problem;
    const Crossover *crossover;
    const Selection *selection;
    uint32_t size, elites;
    double crossover_rate;
    bool merges_equivalent;
    Mutation mutation;
    Candidates candidates;
    ScoringTeam *team;
    Generation now, next;
    uint32_t *chosen; /* the elites, then the parents */
} Population;

static Gene *genome_at(const Population *population, const Generation *generation, uint32_t individual)
{
    return generation->genomes + (size_t)individual * population->problem->layout->shape.stride;
}

/* One spare genome takes the second child of an odd last pair. */
static Generation generation_new(uint32_t size, const Shape *shape)
{
    return (Generation){allocate(((size_t)size + 1) * shape->stride, sizeof(Gene)), g_new(uint64_t, size)};
}

static void *open_population(const Problem *problem, uint64_t *patience)
{
    const Settings *settings = problem->task->settings;
    Population *population = g_new0(Population, 1);
    uint32_t size = (uint32_t)settings_integer(settings, "population");
    population->problem = problem;
    population->crossover = crossover_at(settings_choice(settings, "crossover"));
    population->selection = selection_at(settings_choice(settings, "selection"));
    population->size = size;
    population->elites = (uint32_t)settings_integer(settings, "elites");
    population->crossover_rate = settings_real(settings, "crossover_rate");
    population->merges_equivalent = settings_boolean(settings, "merge_equivalent");
    mutation_init(&population->mutation, problem->encoding, problem->layout,
                  settings_real(settings, "mutations"), settings_real(settings, "mutation_rate"));
    population->candidates = (Candidates){
        .objective = problem->objective,
        .size = size,
        .tournament_size = (uint32_t)settings_integer(settings, "tournament_size"),
        .rank_pressure = settings_real(settings, "rank_pressure"),
        .scratch = g_new(uint64_t, size),
    };
    population->team = scoring_team_new(problem, size - population->elites);
    population->now = generation_new(size, &problem->layout->shape);
    population->next = generation_new(size, &problem->layout->shape);
    population->chosen = g_new(uint32_t, size + 1);
    *patience = (uint64_t)settings_integer(settings, "restart_after") * (size - population->elites);
    return population;
}

static void close_population(void *workspace)
{
    Population *population = workspace;
    scoring_team_free(population->team);
    free(population->now.genomes);
    free(population->next.genomes);
    g_free(population->now.losses);
    g_free(population->next.losses);
    g_free(population->candidates.scratch);
    g_free(population->chosen);
    g_free(population);
}

/* Of equals the later wins, so a child replaces an elite that is no better and the search can drift. */
static void keep_elites(Population *population)
{
    const uint64_t *losses = population->now.losses;
    uint32_t *best = population->chosen, elites = population->elites, held = 0;
    for (uint32_t individual = population->size; elites && individual--;) {
        if (held == elites && losses[individual] >= losses[best[held - 1]])
            continue;
        uint32_t place = held < elites ? held++ : held - 1;
        for (; place && losses[individual] < losses[best[place - 1]]; place--)
            best[place] = best[place - 1];
        best[place] = individual;
    }
    for (uint32_t i = 0; i < elites; i++) {
        genome_copy(population->problem->layout, genome_at(population, &population->now, best[i]),
                    genome_at(population, &population->next, i));
        population->next.losses[i] = losses[best[i]];
    }
}

static void breed(Population *population, Random *random)
{
    const Layout *layout = population->problem->layout;
    uint32_t children = population->size - population->elites, *parents = population->chosen;
    size_t stride = layout->shape.stride;
    population->candidates.losses = population->now.losses;
    population->selection->select(&population->candidates, parents, children + children % 2, random);

    Gene *first = genome_at(population, &population->next, population->elites), *child = first;
    for (uint32_t i = 0; i < children; i += 2, child += 2 * stride) {
        const Gene *mother = population->now.genomes + parents[i] * stride;
        const Gene *father = population->now.genomes + parents[i + 1] * stride;
        if (population->crossover_rate == 1 || random_chance(random, population->crossover_rate)) {
            Random same = *random;
            population->crossover->cross(layout, mother, father, child, &same);
            population->crossover->cross(layout, father, mother, child + stride, random);
        } else {
            genome_copy(layout, mother, child);
            genome_copy(layout, father, child + stride);
        }
    }
    mutation_apply(&population->mutation, first, children, random);
}

/* Scores the next generation from `first` on, and makes it the present one. Returns whether to go on. */
static bool advance(Population *population, uint32_t first, TableAttempt *attempt)
{
    const Problem *problem = population->problem;
    uint32_t batch = scoring_team_batch(population->team);
    while (first < population->size) {
        uint32_t size = attempt_allowance(attempt, MIN(batch, population->size - first));
        Gene *genomes = genome_at(population, &population->next, first);
        for (uint32_t i = 0; problem->encoding->normalise && i < size; i++) {
            Gene *genome = genome_at(population, &population->next, first + i);
            if (population->merges_equivalent)
                genome_merge_equivalent(problem->objective, genome, problem->task->sample);
            problem->encoding->normalise(problem->layout, genome);
        }
        scoring_team_run(population->team, genomes, size, population->next.losses + first);
        if (!attempt_record(attempt, genomes, population->next.losses + first, size))
            return false;
        first += size;
    }
    Generation old = population->now;
    population->now = population->next;
    population->next = old;
    return true;
}

static void evolve(void *workspace, TableAttempt *attempt, Random random)
{
    Population *population = workspace;
    for (uint32_t i = 0; i < population->size; i++)
        genome_randomise(population->problem->layout, genome_at(population, &population->next, i), &random);
    for (uint32_t first = 0; advance(population, first, attempt); first = population->elites) {
        keep_elites(population);
        breed(population, &random);
    }
}

Strategy population_strategy(const Settings *settings)
{
    return (Strategy){open_population, evolve, close_population,
                      (uint32_t)settings_integer(settings, "population")};
}
