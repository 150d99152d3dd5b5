/* The genetic algorithm of P. Hoffmann, "Learning Restarting Automata by Genetic Algorithms", SOFSEM 2002
 * Student Research Forum, sections 4 and 5. docs/restarting-methods.md lists the choices that the paper
 * leaves open.
 */
#include "base/error.h"
#include "learn/restarting/restarting_task.h"
#include "learn/restarting/triplets.h"

#include <stdlib.h>

enum { RUNS_WITHOUT_BUDGET = 10, MOST_TRIPLETS = 1000 };
/* For a problem that states none. */
static const Bounds usual_bounds = {.states = 5, .lookahead = 2, .instructions = 10};

typedef struct {
    Triplet *genome;
    double fitness;
    uint32_t birth;
} Individual;

typedef struct {
    const Requirements *requirements;
    Search *search;
    TripletCode code;
    uint32_t size, elites;
    double crossover_rate, mutation_rate, handicap;
    Random random;
    RestartingAutomaton *automaton;
    Simulator *simulator;
    Individual *parents, *children; /* with a spare place, for a pair that does not fit */
    double *wheel;
    uint32_t fewest_unmet;
} Evolution;

/* Returns whether to go on. */
static bool evaluate(Evolution *evolution, Individual *individual)
{
    const Requirements *requirements = evolution->requirements;
    triplets_decode(&evolution->code, individual->genome, evolution->automaton);
    simulator_load(evolution->simulator, evolution->automaton);
    uint32_t met[REQUIREMENT_KINDS] = {0}, unmet = 0;
    uint64_t letters = 0;
    for (uint32_t i = 0; i < requirements->count; i++) {
        Requirement requirement = requirements_at(requirements, i);
        if (task_interrupted(evolution->search, requirement.word, &letters))
            return false;
        ++*(requirement_met(evolution->simulator, &requirement) ? &met[requirement.kind] : &unmet);
    }
    individual->fitness = product_fitness(met, requirements->of_kind, evolution->handicap);
    bool goes_on = search_spend(evolution->search, 1);
    search_log_fitness(evolution->search, individual->fitness);
    if (unmet < evolution->fewest_unmet)
        task_offer(evolution->search, evolution->automaton, evolution->fewest_unmet = unmet);
    return goes_on && unmet;
}

static int fitter_first(const void *first, const void *second)
{
    const Individual *a = first, *b = second;
    return a->fitness != b->fitness ? (a->fitness < b->fitness) - (a->fitness > b->fitness)
                                    : (int)a->birth - (int)b->birth;
}

static const Triplet *spin_wheel(Evolution *evolution)
{
    double total = evolution->wheel[evolution->size - 1];
    if (total <= 0)
        return evolution->parents[random_below(&evolution->random, evolution->size)].genome;
    double mark = random_fraction(&evolution->random) * total;
    uint32_t low = 0;
    for (uint32_t high = evolution->size - 1; low < high;)
        if (evolution->wheel[(low + high) / 2] > mark)
            high = (low + high) / 2;
        else
            low = (low + high) / 2 + 1;
    return evolution->parents[low].genome;
}

static void breed_pair(Evolution *evolution, Individual *pair)
{
    const TripletCode *code = &evolution->code;
    Random *random = &evolution->random;
    const Triplet *first = spin_wheel(evolution), *second = spin_wheel(evolution);
    bool crosses = code->length > 1 && random_chance(random, evolution->crossover_rate);
    uint32_t share = crosses ? 1 + random_below(random, code->length - 1) : code->length;
    triplets_cross(code, first, second, share, pair[0].genome, random);
    triplets_cross(code, second, first, share, pair[1].genome, random);
    triplets_mutate(code, pair[0].genome, evolution->mutation_rate, random);
    triplets_mutate(code, pair[1].genome, evolution->mutation_rate, random);
}

static bool next_generation(Evolution *evolution)
{
    Individual *parents = evolution->parents, *children = evolution->children;
    for (uint32_t i = 0; i < evolution->size; i++)
        parents[i].birth = i;
    qsort(parents, evolution->size, sizeof *parents, fitter_first);
    for (uint32_t i = 0; i < evolution->size; i++)
        evolution->wheel[i] = parents[i].fitness + (i ? evolution->wheel[i - 1] : 0);
    for (uint32_t i = 0; i < evolution->elites; i++) {
        memcpy(children[i].genome, parents[i].genome, evolution->code.length * sizeof(Triplet));
        children[i].fitness = parents[i].fitness;
    }
    for (uint32_t i = evolution->elites; i < evolution->size; i++) {
        if ((i - evolution->elites) % 2 == 0)
            breed_pair(evolution, &children[i]);
        if (!evaluate(evolution, &children[i]))
            return false;
    }
    evolution->parents = children;
    evolution->children = parents;
    return true;
}

static bool run_once(Evolution *evolution, int64_t generations)
{
    for (uint32_t i = 0; i < evolution->size; i++) {
        triplets_draw(&evolution->code, evolution->parents[i].genome, &evolution->random);
        if (!evaluate(evolution, &evolution->parents[i]))
            return false;
    }
    while (--generations)
        if (!next_generation(evolution))
            return false;
    return true;
}

static TripletCode code_for(const Task *task)
{
    Bounds bounds = task_bounds(task);
    return (TripletCode){
        .states = (bounds.states == NONE ? usual_bounds.states : bounds.states) - HALTING_STATES,
        .lookahead = bounds.lookahead == NONE ? usual_bounds.lookahead : bounds.lookahead,
        .letters = task->requirements->alphabet->size,
        .length =
            bounds.instructions == NONE ? usual_bounds.instructions : MIN(bounds.instructions, MOST_TRIPLETS),
    };
}

static bool learn(const Task *task, Search *search, G_GNUC_UNUSED GError **error)
{
    const Settings *settings = task->settings;
    const TripletCode code = code_for(task);
    const uint32_t size = settings_integer(settings, "population"), places = 2 * (size + 1);
    g_autoptr(RestartingAutomaton) automaton = restarting_new(task->requirements->alphabet, code.lookahead);
    while (automaton->states < code.states)
        restarting_add_state(automaton);
    automaton->step_limit = settings_integer(settings, "steps");
    g_autoptr(Simulator) simulator = simulator_new();
    g_autofree Triplet *genomes = g_new(Triplet, (size_t)places * code.length);
    g_autofree Individual *individuals = g_new0(Individual, places);
    g_autofree double *wheel = g_new(double, size);
    for (size_t i = 0; i < places; i++)
        individuals[i].genome = genomes + i * code.length;
    Evolution evolution = {
        .requirements = task->requirements,
        .search = search,
        .code = code,
        .size = size,
        .elites = settings_integer(settings, "elites"),
        .crossover_rate = settings_real(settings, "crossover_rate"),
        .mutation_rate = settings_real(settings, "mutation_rate"),
        .handicap = settings_real(settings, "handicap"),
        .random = {task->seed},
        .automaton = automaton,
        .simulator = simulator,
        .parents = individuals,
        .children = individuals + size + 1,
        .wheel = wheel,
        .fewest_unmet = NONE,
    };
    bool has_budget = search_limits(search)->evaluations || search_limits(search)->seconds > 0;
    int64_t runs = !settings_is_auto(settings, "runs") ? settings_integer(settings, "runs")
                   : has_budget                        ? INT64_MAX
                                                       : RUNS_WITHOUT_BUDGET;
    while (runs && run_once(&evolution, settings_integer(settings, "generations")))
        runs--;
    return true;
}

static bool resolve(Settings *settings, GError **error)
{
    return settings_integer(settings, "elites") < settings_integer(settings, "population") ||
           fail(error, "'elites' must be less than 'population'");
}

const Method hoffmann_method = {
    .name = "hoffmann",
    .summary = "Hoffmann's genetic algorithm for restarting automata",
    .parameters =
        (const Parameter[]){
            BOUND_PARAMETERS,
            {"population", PARAMETER_INTEGER, "100", "automata in a generation", 2, 10000},
            {"elites", PARAMETER_INTEGER, "14", "best automata that are copied unchanged", 0, 9999},
            {"crossover_rate", PARAMETER_REAL, "0.9", "chance that a pair is crossed", 0, 1},
            {"mutation_rate", PARAMETER_REAL, "0.04", "chance that an item of a triplet is redrawn", 0, 1},
            {"handicap", PARAMETER_REAL, "5", "d: the imbalance between classes at which fitness is cut", 1,
             1e9},
            {"generations", PARAMETER_INTEGER, "1000", "generations in one run", 1, 1e9},
            {"runs", PARAMETER_INTEGER, "auto",
             "runs from random automata; auto: until the budget ends, or 10", 1, 1e9},
            {"steps", PARAMETER_INTEGER, "10000", "steps after which a word counts as misclassified", 1,
             SEARCH_STEPS},
            {NULL},
        },
    .learns_restarting = true,
    .resolve = resolve,
    .learn = learn,
    .source = __FILE__,
};
