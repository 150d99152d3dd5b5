/* The methods `hill-climb` and `anneal`: one individual, one mutation at a time. */
#include "learn/ga/layout.h"
#include "learn/ga/rescorer.h"
#include "learn/ga/table_search.h"

#include <math.h>

typedef struct {
    const Problem *problem;
    Rescorer *rescorer;
    Gene *genome;
    /* Of annealing, in units of loss. It falls evenly over `cooling_steps`. */
    double first_temperature, last_temperature;
    uint64_t cooling_steps; /* 0 for hill climbing */
} Walker;

static Walker *walker_new(const Problem *problem)
{
    Walker *walker = g_new0(Walker, 1);
    walker->problem = problem;
    walker->rescorer = rescorer_new(problem->objective);
    walker->genome = g_new(Gene, problem->layout->shape.stride);
    return walker;
}

static void close_walker(void *workspace)
{
    Walker *walker = workspace;
    rescorer_free(walker->rescorer);
    g_free(walker->genome);
    g_free(walker);
}

static void *open_climber(const Problem *problem, uint64_t *patience)
{
    *patience = (uint64_t)settings_integer(problem->task->settings, "restart_after");
    return walker_new(problem);
}

static void *open_annealer(const Problem *problem, uint64_t *patience)
{
    const Settings *settings = problem->task->settings;
    const Objective *objective = problem->objective;
    const Layout *layout = problem->layout;
    Walker *walker = walker_new(problem);
    double unit = (double)objective->tape->known / objective->shape.genes;
    unit = sqrt(unit);
    if (objective->fitness == FITNESS_ENTROPY)
        unit *= FIXED_LOG_ONE;
    walker->first_temperature = settings_real(settings, "temperature") * unit;
    walker->last_temperature = settings_real(settings, "final_temperature") * unit;
    uint64_t neighbours = layout->bitwise ? layout->loci : (uint64_t)layout->loci * layout->shape.states;
    walker->cooling_steps = (uint64_t)settings_integer(settings, "sweeps") * neighbours;
    *patience = 0;
    return walker;
}

/* A step that loses `worsening` is taken with probability 2^(-worsening / temperature). */
static bool tolerates(const Walker *walker, uint64_t step, uint64_t worsening, Random *random)
{
    if (!walker->cooling_steps)
        return false;
    double progress = (double)step / (double)walker->cooling_steps;
    double temperature =
        walker->first_temperature + (walker->last_temperature - walker->first_temperature) * progress;
    uint32_t surprise = 64 * FIXED_LOG_ONE - fixed_log2(random_next(random));
    return (double)worsening * FIXED_LOG_ONE < temperature * surprise;
}

/* Renumbering changes every gene, so the scoring starts over. */
static void normalise(Walker *walker)
{
    const Problem *problem = walker->problem;
    if (!problem->encoding->normalise)
        return;
    problem->encoding->normalise(problem->layout, walker->genome);
    if (memcmp(walker->genome, rescorer_genome(walker->rescorer),
               problem->layout->shape.genes * sizeof(Gene)) != 0)
        rescorer_start(walker->rescorer, walker->genome);
}

static void walk(void *workspace, Attempt *attempt, Random random)
{
    Walker *walker = workspace;
    const Layout *layout = walker->problem->layout;
    Gene *genome = walker->genome;
    genome_randomise(layout, genome, &random);
    uint64_t loss = rescorer_start(walker->rescorer, genome);
    bool goes_on = attempt_record(attempt, genome, &loss, 1);
    normalise(walker);
    for (uint64_t step = 1; goes_on && (!walker->cooling_steps || step <= walker->cooling_steps); step++) {
        uint32_t locus = random_below(&random, layout->loci);
        uint32_t gene = walker->problem->encoding->mutate(layout, genome, locus, &random);
        uint64_t tried = rescorer_try(walker->rescorer, genome, gene);
        goes_on = attempt_record(attempt, genome, &tried, 1);
        if (tried <= loss || tolerates(walker, step, tried - loss, &random)) {
            loss = tried;
            rescorer_keep(walker->rescorer, genome, gene);
            normalise(walker);
        } else {
            rescorer_undo(walker->rescorer);
            genome[gene] = rescorer_genome(walker->rescorer)[gene];
        }
    }
}

static bool climb(const Task *task, Search *search, GError **error)
{
    return table_search(&(Strategy){open_climber, walk, close_walker, .genomes = 1}, task, search, error);
}

static bool anneal(const Task *task, Search *search, GError **error)
{
    Strategy strategy = {open_annealer, walk, close_walker, .genomes = 1, .ends_by_itself = true};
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
            FITNESS_PARAMETER("auto"),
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
            FITNESS_PARAMETER("auto"),
            {"temperature", PARAMETER_REAL, "0.35",
             "At the start of cooling, relative to the root of the outputs per transition", 0, 1000},
            {"final_temperature", PARAMETER_REAL, "0.1", "At its end, on the same scale", 0, 1000},
            {"sweeps", PARAMETER_INTEGER, "100",
             "Steps from one fresh start to the next, for each possible mutation", 1, 1e6},
            {NULL},
        },
    .learn = anneal,
    TABLE_SEARCH,
};
