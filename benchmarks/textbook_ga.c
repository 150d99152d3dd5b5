/* The baseline for evaluations a second: a generational genetic algorithm in plain scalar C, with a
 * population of 100, tournaments of two, one-point crossover and one mutation for each child. It evolves
 * Mealy machines whose inputs and outputs are 0 and 1, and always spends its whole budget.
 *
 * Usage: textbook_ga bits|transitions STATES EVALUATIONS SAMPLE.traces */
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"

enum { POPULATION = 100, MOST_STATES = 128, MOST_STEPS = 1 << 20 };

/* By transition, which is twice the state plus the input: twice the next state plus the output. */
typedef struct {
    uint8_t genes[2 * MOST_STATES];
    uint32_t fitness;
} Individual;

typedef struct {
    uint8_t input[MOST_STEPS], output[MOST_STEPS];
    uint32_t start[MOST_STEPS + 1], traces;
    uint32_t transitions;
    bool evolves_outputs;
} Problem;

static bool read_traces(Problem *problem, const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return false;
    char input, output, after;
    for (uint32_t step = 0; step < MOST_STEPS && fscanf(file, " %c/%c%c", &input, &output, &after) == 3;
         step++) {
        problem->input[step] = input == '1';
        problem->output[step] = output == '1';
        if (after == '\n')
            problem->start[++problem->traces] = step + 1;
    }
    bool whole = feof(file);
    fclose(file);
    return whole && problem->traces;
}

static uint32_t count_right_outputs(const Problem *problem, const uint8_t *genes)
{
    uint32_t right = 0;
    for (uint32_t trace = 0; trace < problem->traces; trace++) {
        for (uint32_t step = problem->start[trace], gene = 0; step < problem->start[trace + 1]; step++) {
            gene = genes[(gene & ~1U) + problem->input[step]];
            right += gene % 2 == problem->output[step];
        }
    }
    return right;
}

/* Ignores the genes' outputs, and gives each transition the one that it meets most often. */
static uint32_t count_majority_outputs(const Problem *problem, const uint8_t *genes)
{
    uint32_t votes[2 * MOST_STATES][2], right = 0;
    memset(votes, 0, problem->transitions * sizeof *votes);
    for (uint32_t trace = 0; trace < problem->traces; trace++) {
        for (uint32_t step = problem->start[trace], gene = 0; step < problem->start[trace + 1]; step++) {
            uint32_t transition = (gene & ~1U) + problem->input[step];
            votes[transition][problem->output[step]]++;
            gene = genes[transition];
        }
    }
    for (uint32_t transition = 0; transition < problem->transitions; transition++)
        right += votes[transition][votes[transition][1] > votes[transition][0]];
    return right;
}

static const Individual *select_parent(const Individual *population, Random *random)
{
    const Individual *first = &population[random_below(random, POPULATION)];
    const Individual *second = &population[random_below(random, POPULATION)];
    return first->fitness >= second->fitness ? first : second;
}

static void breed(const Problem *problem, const Individual *population, Individual *child, Random *random)
{
    uint32_t length = problem->transitions, cut = random_below(random, length);
    memcpy(child->genes, select_parent(population, random)->genes, cut);
    memcpy(child->genes + cut, select_parent(population, random)->genes + cut, length - cut);
    uint32_t fixed_bits = !problem->evolves_outputs, bits = (uint32_t)__builtin_ctz(length);
    uint32_t bit = fixed_bits + random_below(random, bits - fixed_bits);
    child->genes[random_below(random, length)] ^= 1U << bit;
}

/* Returns the best fitness met. */
static uint32_t evolve(const Problem *problem, uint64_t generations)
{
    static Individual populations[2][POPULATION];
    Random random = {1};
    uint32_t best = 0;
    for (uint64_t generation = 0; generation < generations; generation++) {
        Individual *children = populations[generation % 2];
        for (Individual *child = children; child < children + POPULATION; child++) {
            if (generation)
                breed(problem, populations[1 - generation % 2], child, &random);
            else
                for (uint32_t gene = 0; gene < problem->transitions; gene++)
                    child->genes[gene] = (uint8_t)random_below(&random, problem->transitions);
            child->fitness = problem->evolves_outputs ? count_right_outputs(problem, child->genes)
                                                      : count_majority_outputs(problem, child->genes);
            best = child->fitness > best ? child->fitness : best;
        }
    }
    return best;
}

int main(int argc, char **argv)
{
    static Problem problem;
    unsigned long states = argc == 5 ? strtoul(argv[2], NULL, 10) : 0;
    if (states < 2 || states > MOST_STATES || states & (states - 1) || !read_traces(&problem, argv[4])) {
        fputs("usage: textbook_ga bits|transitions STATES EVALUATIONS SAMPLE.traces\n"
              "STATES is 2, 4, 8, ... or 128, and the sample has under a million steps such as 0/1.\n",
              stderr);
        return 2;
    }
    problem.transitions = 2 * (uint32_t)states;
    problem.evolves_outputs = strcmp(argv[1], "bits") == 0;
    uint64_t generations = strtoull(argv[3], NULL, 10) / POPULATION;
    printf("best: %u of %u\nevaluations: %" PRIu64 "\n", evolve(&problem, generations),
           problem.start[problem.traces], generations * POPULATION);
    return 0;
}
