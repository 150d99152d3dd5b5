/* The methods `ga`, `reference` and `holland`: one engine under three sets of defaults. */
#include "base/error.h"
#include "learn/ga/population.h"
#include "learn/ga/table_search.h"

static const Parameter parameters[] = {
    ENCODING_PARAMETER,
    FITNESS_PARAMETER,
    {"crossover", PARAMETER_CHOICE, "one-point", "How two parents combine", .choice = crossover_name},
    {"selection", PARAMETER_CHOICE, "tournament", "How parents are drawn", .choice = selection_name},
    {"population", PARAMETER_INTEGER, "100", "Individuals in a generation", 2, 100000},
    {"elites", PARAMETER_INTEGER, "1", "Best individuals that survive unchanged", 0, 10000},
    {"crossover_rate", PARAMETER_REAL, "0.5", "Chance that a pair of parents is crossed", 0, 1},
    {"mutations", PARAMETER_REAL, "2", "Mutations for each child; a fraction is a chance of one more", 0,
     1000},
    {"mutation_rate", PARAMETER_REAL, "0",
     "Chance that each bit or transition mutates; above 0 it replaces mutations", 0, 1},
    {"tournament_size", PARAMETER_INTEGER, "6", "Individuals in a tournament", 1, 1000},
    {"rank_pressure", PARAMETER_REAL, "2", "Children expected of the best individual under rank selection", 1,
     2},
    {"restart_after", PARAMETER_INTEGER, "100",
     "Generations without improvement before a fresh start; 0 never", 0, 1e9},
    {"merge_equivalent", PARAMETER_BOOLEAN, "false",
     "Whether the canonical encoding also merges equivalent states"},
    {NULL},
};

static bool resolve(Settings *settings, GError **error)
{
    if (settings_integer(settings, "elites") >= settings_integer(settings, "population"))
        return fail(error, "'elites' (%s) must be less than 'population' (%s)",
                    settings_text(settings, "elites"), settings_text(settings, "population"));
    if (settings_boolean(settings, "merge_equivalent") &&
        !encoding_at(settings_choice(settings, "encoding"))->normalise)
        return fail(error, "'merge_equivalent' needs the encoding 'canonical', not '%s'",
                    settings_text(settings, "encoding"));
    return table_search_resolve(settings, error);
}

static bool learn(const Task *task, Search *search, GError **error)
{
    Strategy strategy = population_strategy(task->settings);
    return table_search(&strategy, task, search, error);
}

static void add_sources(const Settings *settings, GPtrArray *sources)
{
    table_search_add_sources(settings, sources);
    g_ptr_array_add(sources, (char *)crossover_at(settings_choice(settings, "crossover"))->source);
    g_ptr_array_add(sources, (char *)selection_at(settings_choice(settings, "selection"))->source);
}

#define ENGINE                                                                        \
    .parameters = parameters, .resolve = resolve, .learn = learn, .source = __FILE__, \
    .add_sources = add_sources

const Method ga_method = {
    .name = "ga",
    .summary = "A genetic algorithm on transition tables, with exchangeable parts",
    ENGINE,
};

const Method reference_method = {
    .name = "reference",
    .summary =
        "Aporntewan's genetic algorithm, reconstructed: bit strings, rank selection, one-point crossover",
    .preset = (const char *const[]){"encoding=bits", "selection=rank", "crossover=one-point", "population=50",
                                    "crossover_rate=1", "mutations=1", "restart_after=1000", NULL},
    ENGINE,
};

const Method holland_method = {
    .name = "holland",
    .summary = "Holland's canonical genetic algorithm: bit strings, roulette, no elites and no restarts",
    .preset = (const char *const[]){"encoding=bits", "selection=roulette", "crossover=one-point",
                                    "crossover_rate=0.7", "mutation_rate=0.001", "elites=0",
                                    "restart_after=0", NULL},
    ENGINE,
};
