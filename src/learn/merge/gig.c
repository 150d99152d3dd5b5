#include "base/parallel.h"
#include "learn/merge/merging.h"
#include "learn/merge/partition.h"

/* Dupont's genetic search over partitions of the prefix tree. His partitions give nondeterministic automata,
 * and are penalised for the negative words that they accept. Ours must give deterministic machines of any
 * kind, so each is repaired as it is folded, and fitness is size alone. */

enum { MOST_FIRST_BLOCKS = 8, LEAST_NODES_FOR_THREADS = 10000 };

static const Parameter parameters[] = {
    {"population", PARAMETER_INTEGER, "100", "Partitions in a generation", 2, 100000},
    {"tournament_size", PARAMETER_INTEGER, "3", "How many partitions compete to be a parent", 1, 1000},
    {"crossover_rate", PARAMETER_REAL, "0.5", "Chance that a child unites a block of each parent", 0, 1},
    {"mutation_rate", PARAMETER_REAL, "0.8", "Chance that a child has nodes moved to another block", 0, 1},
    {"restart_after", PARAMETER_INTEGER, "100", "Generations without a smaller machine that end a population",
     1, 1e9},
    {NULL},
};

typedef struct {
    Fold *fold;
    uint32_t *block, *other_block;
} Workbench;

typedef struct {
    const Task *task;
    Search *search;
    const PrefixTree *tree;
    uint32_t population, tournament;
    double crossover_rate, mutation_rate;
    Workbench *benches; /* by thread */
    /* Machines. There are no parents in a first generation, and a child is NULL after an interruption. */
    GPtrArray *parents, *children;
    uint64_t generation_seed;
    uint32_t fewest_states; /* of all populations */
} Gig;

static const Machine *select_parent(const Gig *gig, Random *random)
{
    const Machine *winner = NULL;
    for (uint32_t round = 0; round < gig->tournament; round++) {
        const Machine *rival = gig->parents->pdata[random_below(random, gig->parents->len)];
        if (!winner || rival->states < winner->states)
            winner = rival;
    }
    return winner;
}

/* Structural crossover: a block of the father is united with one of the mother's. */
static void unite_blocks(const Gig *gig, Workbench *bench, const Machine *mother, Random *random)
{
    const Machine *father = select_parent(gig, random);
    partition_from_machine(gig->tree, father, bench->other_block);
    uint32_t hers = random_below(random, mother->states), his = random_below(random, father->states);
    for (uint32_t node = 0; node < gig->tree->nodes; node++)
        bench->block[node] = bench->other_block[node] == his ? hers : bench->block[node];
}

/* Structural mutation: a node moves to another block or a new one, with all that take the same transition. */
static void move_nodes(const Gig *gig, Workbench *bench, uint32_t blocks, Random *random)
{
    const PrefixTree *tree = gig->tree;
    uint32_t moved = 1 + random_below(random, tree->nodes - 1), *block = bench->block;
    uint32_t source = block[tree->parent[moved]], input = tree->input[moved];
    uint32_t destination = random_below(random, blocks);
    for (uint32_t node = tree->nodes; --node;)
        if ((block[tree->parent[node]] == source) & (tree->input[node] == input))
            block[node] = destination;
}

/* Writes a child's partition, and returns a bound on its block numbers. */
static uint32_t conceive(const Gig *gig, Workbench *bench, Random *random)
{
    if (!gig->parents->len) {
        partition_at_random(gig->tree, 1 + random_below(random, MOST_FIRST_BLOCKS), random, bench->block);
        return MOST_FIRST_BLOCKS;
    }
    const Machine *mother = select_parent(gig, random);
    partition_from_machine(gig->tree, mother, bench->block);
    if (random_chance(random, gig->crossover_rate))
        unite_blocks(gig, bench, mother, random);
    if (random_chance(random, gig->mutation_rate))
        move_nodes(gig, bench, mother->states + 1, random);
    return mother->states + 1;
}

static void breed(uint32_t child, uint32_t worker, void *context)
{
    Gig *gig = context;
    if (search_interrupted(gig->search))
        return;
    Workbench *bench = &gig->benches[worker];
    if (!bench->fold)
        *bench = (Workbench){fold_new(gig->tree, NULL), g_new(uint32_t, gig->tree->nodes),
                             g_new(uint32_t, gig->tree->nodes)};
    Random random = {random_seed_from_number(gig->generation_seed, child)};
    uint32_t blocks = conceive(gig, bench, &random);
    fold_undo(bench->fold, 0);
    if (partition_fold(bench->fold, bench->block, blocks, &(Meter){.search = gig->search}))
        gig->children->pdata[child] = fold_machine(bench->fold);
}

/* The position of the first smallest machine. There must be one. */
static uint32_t find_smallest(const GPtrArray *machines)
{
    uint32_t best = 0;
    for (uint32_t i = 1; i < machines->len; i++)
        if (((const Machine *)machines->pdata[i])->states < ((const Machine *)machines->pdata[best])->states)
            best = i;
    return best;
}

/* Replaces the parents by their children and the best of themselves. Returns the fewest states among those,
 * or 0 if the search must end. */
static uint32_t run_generation(Gig *gig, Random *random)
{
    uint32_t births = search_allowance(gig->search, gig->population - (gig->parents->len > 0));
    bool worth_threads = (uint64_t)births * gig->tree->nodes >= LEAST_NODES_FOR_THREADS;
    gig->generation_seed = random_next(random);
    g_ptr_array_set_size(gig->children, (gint)births);
    parallel_for(worth_threads ? gig->task->jobs : 1, births, breed, gig);
    while (g_ptr_array_remove_fast(gig->children, NULL))
        births--;
    bool goes_on = search_spend(gig->search, births);
    if (gig->parents->len)
        g_ptr_array_add(gig->children,
                        g_ptr_array_steal_index_fast(gig->parents, find_smallest(gig->parents)));
    GPtrArray *old = gig->parents;
    gig->parents = gig->children;
    gig->children = old;
    g_ptr_array_set_size(old, 0);
    if (!gig->parents->len)
        return 0;

    const Machine *best = gig->parents->pdata[find_smallest(gig->parents)];
    if (best->states < gig->fewest_states) {
        gig->fewest_states = best->states;
        search_log_fitness(gig->search, 1.0 / best->states);
        goes_on &= search_offer(gig->search, best, gig->task->sample);
    }
    return goes_on && best->states > 1 ? best->states : 0;
}

/* Evolves one population until its patience runs out. Returns whether the search may go on. */
static bool run_population(Gig *gig, Random *random)
{
    int64_t patience = settings_integer(gig->task->settings, "restart_after");
    g_ptr_array_set_size(gig->parents, 0);
    uint32_t record = UINT32_MAX;
    for (int64_t idle = 0; idle < patience; idle++) {
        uint32_t states = run_generation(gig, random);
        if (!states)
            return false;
        if (states < record) {
            record = states;
            idle = -1;
        }
    }
    return true;
}

static bool learn(const Task *task, Search *search, GError **error)
{
    g_autoptr(PrefixTree) tree = prefix_tree_new(task->sample, error);
    if (!tree)
        return false;
    g_autoptr(GPtrArray) parents = g_ptr_array_new_with_free_func((GDestroyNotify)machine_free);
    g_autoptr(GPtrArray) children = g_ptr_array_new_with_free_func((GDestroyNotify)machine_free);
    g_autofree Workbench *benches = g_new0(Workbench, task->jobs);
    Gig gig = {
        .task = task,
        .search = search,
        .tree = tree,
        .population = settings_integer(task->settings, "population"),
        .tournament = settings_integer(task->settings, "tournament_size"),
        .crossover_rate = settings_real(task->settings, "crossover_rate"),
        .mutation_rate = settings_real(task->settings, "mutation_rate"),
        .benches = benches,
        .parents = parents,
        .children = children,
        .fewest_states = UINT32_MAX,
    };
    Random random = {task->seed};
    /* With a goal to reach, a new population starts. Without one, more search looks futile. */
    while (run_population(&gig, &random) && search_limits(search)->goal_states)
        continue;
    if (!search_result(search)->answer) {
        benches->fold = benches->fold ? benches->fold : fold_new(tree, NULL);
        merging_offer(benches->fold, task, search);
    }
    for (uint32_t worker = 0; worker < task->jobs; worker++) {
        fold_free(benches[worker].fold);
        g_free(benches[worker].block);
        g_free(benches[worker].other_block);
    }
    return true;
}

const Method gig_method = {
    .name = "gig",
    .summary = "Dupont's genetic search over partitions of the prefix tree, preferring small machines",
    .parameters = parameters,
    .learn = learn,
    .source = __FILE__,
};
