#include "learn/ga/local_search.h"

/* The methods `hill-climb` and `anneal`. */
#include "learn/ga/table_search.h"
#include "learn/ga/trajectory.h"

#include <math.h>

static void *open_climber(const Problem *problem, uint64_t *patience)
{
    *patience = (uint64_t)settings_integer(problem->task->settings, "restart_after");
    return trajectory_new(problem, (Cooling){0});
}

static void *open_annealer(const Problem *problem, uint64_t *patience)
{
    const Settings *settings = problem->task->settings;
    const Objective *objective = problem->objective;
    const Layout *layout = problem->layout;
    /* Chance differences between two tables grow with the root of the outputs that a transition carries. */
    double unit = sqrt((double)objective->tape->known / objective->shape.genes);
    if (objective->fitness == FITNESS_ENTROPY)
        unit *= FIXED_LOG_ONE;
    uint64_t neighbours = layout->bitwise ? layout->loci : (uint64_t)layout->loci * layout->shape.states;
    *patience = 0;
    return trajectory_new(problem, (Cooling){settings_real(settings, "temperature") * unit,
                                             settings_real(settings, "final_temperature") * unit,
                                             (uint64_t)settings_integer(settings, "sweeps") * neighbours});
}

static bool climb(const Task *task, Search *search, GError **error)
{
    return table_search(&(Strategy){open_climber, trajectory_run, trajectory_free, .genomes = 1}, task,
                        search, error);
}

static bool anneal(const Task *task, Search *search, GError **error)
{
    Strategy strategy = {open_annealer, trajectory_run, trajectory_free, .genomes = 1,
                         .ends_by_itself = true};
    return table_search(&strategy, task, search, error);
}

#define TABLE_SEARCH \
    .resolve = table_search_resolve, .source = __FILE__, .add_sources = table_search_add_sources

const Method hill_climb_method = {
    .name = "hill-climb",
    .summary = "Lucas and Reynolds's hill climber: keeps each mutation that is no worse",
    .parameters =
        (const Parameter[]){
            ENCODING_PARAMETER,
            FITNESS_PARAMETER,
            {"restart_after", PARAMETER_INTEGER, "10000",
             "Steps without improvement before a fresh start; 0 never", 0, 1e12},
            {NULL},
        },
    .learn = climb,
    TABLE_SEARCH,
};

const Method anneal_method = {
    .name = "anneal",
    .summary = "Simulated annealing on a transition table",
    .parameters =
        (const Parameter[]){
            ENCODING_PARAMETER,
            FITNESS_PARAMETER,
            {"temperature", PARAMETER_REAL, "0.3",
             "At the start of cooling, relative to the root of the outputs per transition", 0, 1000},
            {"final_temperature", PARAMETER_REAL, "0.05", "At its end, on the same scale", 0, 1000},
            {"sweeps", PARAMETER_INTEGER, "50",
             "Steps from one fresh start to the next, for each possible mutation", 1, 1e6},
            {NULL},
        },
    .learn = anneal,
    TABLE_SEARCH,
};
