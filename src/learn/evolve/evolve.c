#include "learn/evolve/evolve.h"

#include "automata/simulate.h"
#include "learn/evolve/generation.h"
#include "learn/merge/blue_fringe.h"
#include "learn/merge/merging.h"
#include "learn/merge/rpni.h"

enum { USUAL_POPULATION = 4, FIRST_FOUNDER_STATES = 256, WIDEST_BEAM = 1 << 18 };

static const Parameter parameters[] = {
    {"population", PARAMETER_INTEGER, "auto",
     "machines kept; auto is 4, or one for each thread if that is more and evaluations are not limited", 1,
     1024},
    {"remerge", PARAMETER_BOOLEAN, "true", "mutate by forgetting and merging one transition at a time"},
    {"regrow", PARAMETER_BOOLEAN, "true", "mutate by a beam search over the forgotten transitions"},
    {"crossover", PARAMETER_BOOLEAN, "true", "start some children from what two parents agree about"},
    {"move_start", PARAMETER_BOOLEAN, "true", "start some children from another state of their parent"},
    {NULL},
};

typedef struct {
    const Task *task;
    Search *search;
    Breeding breeding;
    Individual **members; /* the fittest first; NULL where there is none yet */
    uint32_t size;
    Workshop *workshops;
    Random random;
    Fold *founder; /* EDSM's, while it is unfinished */
    uint32_t founder_states;
    uint64_t work, work_at_explanation, work_at_gain, lane_work;
    bool going;
} Evolution;

static int compare(const Evolution *evolution, const Individual *a, const Individual *b)
{
    return individual_compare(evolution->breeding.tree, evolution->task->max_states, a, b);
}

static bool is_explained(const Evolution *evolution)
{
    return evolution->members[0] && evolution->members[0]->explains;
}

static void offer(Evolution *evolution, const Individual *individual)
{
    const SampleTree *tree = evolution->breeding.tree;
    search_log_fitness(evolution->search, 1 - (double)individual->machine->states / tree->size);
    evolution->going &= search_offer(evolution->search, individual->machine, evolution->task->sample);
}

/* Puts `newcomer`, which it takes over, in the place of member `position`, or as far ahead as it deserves. */
static void admit(Evolution *evolution, uint32_t position, Individual *newcomer)
{
    Individual **members = evolution->members;
    if (compare(evolution, newcomer, members[0]) < 0) {
        if (!members[0] || newcomer->machine->states != members[0]->machine->states)
            evolution->work_at_gain = evolution->work;
        if (!is_explained(evolution))
            evolution->work_at_explanation = evolution->work;
        offer(evolution, newcomer);
    }
    individual_unref(members[position]);
    for (; position && compare(evolution, newcomer, members[position - 1]) < 0; position--)
        members[position] = members[position - 1];
    members[position] = newcomer;
}

static void admit_founder(Evolution *evolution, const Fold *fold)
{
    Individual *founder = individual_new(evolution->breeding.tree, fold_machine(fold));
    if (compare(evolution, founder, evolution->members[evolution->size - 1]) < 0)
        admit(evolution, evolution->size - 1, founder);
    else
        individual_unref(founder);
}

/* EDSM's answer is a founder, so ours is never larger. Where it fails it is slow, so it gets a limit on
 * states that doubles with each generation, and is dropped once it passes the fittest. */
static void advance_founder(Evolution *evolution)
{
    if (!evolution->founder || !evolution->going)
        return;
    uint32_t fittest = evolution->members[0] ? evolution->members[0]->machine->states : NONE;
    FringeRules rules = {.max_states = MIN(evolution->founder_states, fittest)};
    Meter meter = {.search = evolution->search, .charges = true};
    bool finished = blue_fringe_run(evolution->founder, &rules, &meter);
    evolution->going &= meter_settle(&meter, evolution->founder->work);
    evolution->founder_states *= 2;
    if (finished)
        admit_founder(evolution, evolution->founder);
    if (finished || rules.max_states == fittest)
        g_clear_pointer(&evolution->founder, fold_free);
}

/* RPNI's answer is the other, because a characteristic sample is made for it. */
static void found_by_rpni(Evolution *evolution)
{
    g_autoptr(Fold) fold = fold_new(evolution->breeding.tree->prefixes, NULL);
    Meter meter = {.search = evolution->search, .charges = true};
    bool finished = rpni_run(fold, evolution->members[0]->machine->states, &meter);
    evolution->going &= meter_settle(&meter, fold->work);
    if (finished)
        admit_founder(evolution, fold);
}

/* Generations lengthen with the search, so that beams widen and threads seldom wait. */
static uint64_t turn_quota(const Evolution *evolution)
{
    uint64_t least = 100 * (uint64_t)evolution->breeding.tree->size;
    uint64_t spent = is_explained(evolution) ? (evolution->work - evolution->work_at_explanation) / 8
                                             : evolution->work * 2 / 3;
    return MAX(least, spent / evolution->size);
}

static Turn plan_turn(Evolution *evolution, uint32_t position)
{
    uint64_t allowance = search_allowance(evolution->search, UINT64_MAX);
    uint32_t size = evolution->size;
    Turn turn = {
        .member = individual_ref(evolution->members[position]),
        .mate = size > 1
                    ? evolution->members[(position + 1 + random_below(&evolution->random, size - 1)) % size]
                    : NULL,
        .explores = !is_explained(evolution),
        .quota = turn_quota(evolution),
        .random = {random_next(&evolution->random)},
        .effort = {evolution->search, allowance / size + (position < allowance % size)},
    };
    if (turn.explores && evolution->breeding.regrows && position == 0 &&
        (size > 1 || random_below(&evolution->random, 2))) {
        uint64_t share = evolution->breeding.tree->mealy ? 1 : 3;
        turn.width = MIN(share * turn.quota / evolution->lane_work, WIDEST_BEAM);
    }
    if (!turn.explores && position == size - 1 && random_below(&evolution->random, 100) < 50 && size > 1) {
        turn.explores = true;
    }
    return turn;
}

static void run_generation(Evolution *evolution)
{
    uint32_t size = evolution->size;
    g_autofree Turn *turns = g_new(Turn, size);
    for (uint32_t position = 0; position < size; position++)
        turns[position] = plan_turn(evolution, position);
    uint32_t counted = generation_run(&evolution->breeding, turns, size, !is_explained(evolution),
                                      evolution->workshops, evolution->task->jobs);
    for (uint32_t position = 0; position < counted; position++) {
        const Turn *turn = &turns[position];
        evolution->work += turn->effort.work;
        evolution->going &= search_spend(evolution->search, turn->effort.evaluations);
        if (turn->width)
            evolution->lane_work = MAX(turn->beam_work / turn->width, 1);
    }
    for (uint32_t position = 0; position < size; position++) {
        if (position < counted)
            admit(evolution, position, turns[position].member);
        else
            individual_unref(turns[position].member);
    }
}

/* The fittest takes the place of the least fit, and of all that explain nothing when it does. */
static void select_survivors(Evolution *evolution)
{
    Individual **members = evolution->members;
    for (uint32_t round = 1; round < evolution->size && is_explained(evolution); round++) {
        const Individual *last = members[evolution->size - 1];
        if (round > 1 && last && last->explains)
            break;
        admit(evolution, evolution->size - 1, individual_ref(members[0]));
    }
}

static bool looks_futile(const Evolution *evolution)
{
    const Individual *fittest = evolution->members[0];
    const SampleTree *tree = evolution->breeding.tree;
    if (!fittest)
        return false;
    uint32_t states = fittest->machine->states, bound = evolution->task->max_states;
    if (states == 1 && !tree->model->noisy)
        return true;
    uint64_t idle = evolution->work - evolution->work_at_gain;
    if (!fittest->explains || (bound && states > bound))
        return states < 40 && idle / tree->size >> (states / 2) > 1000;
    uint64_t thinness = 64 * fittest->cost / tree->raw_cost;
    return idle / tree->size > 100 + 20 * thinness * thinness && idle > evolution->work_at_gain;
}

static void evolve(Evolution *evolution)
{
    const SampleTree *tree = evolution->breeding.tree;
    bool rpni_due = !tree->model->noisy;
    if (tree->model->noisy)
        admit(evolution, 0, individual_new(tree, simulate_one_state_machine(evolution->task->sample)));
    else
        evolution->founder = fold_new(tree->prefixes, NULL);
    for (;;) {
        advance_founder(evolution);
        if (evolution->going && rpni_due && evolution->members[0] && !evolution->founder) {
            found_by_rpni(evolution);
            rpni_due = false;
        }
        if (!evolution->going || (!evolution->founder && looks_futile(evolution)))
            break;
        select_survivors(evolution);
        run_generation(evolution);
    }
    if (!evolution->members[0] && evolution->founder)
        merging_offer(evolution->founder, evolution->task, evolution->search);
}

static uint32_t population_size(const Task *task, const Search *search)
{
    if (!settings_is_auto(task->settings, "population"))
        return settings_integer(task->settings, "population");
    return search_limits(search)->evaluations ? USUAL_POPULATION : MAX(USUAL_POPULATION, task->jobs);
}

static bool learn(const Task *task, Search *search, GError **error)
{
    g_autoptr(PrefixTree) prefixes = prefix_tree_new(task->sample, error);
    if (!prefixes)
        return false;
    g_autoptr(SampleTree) tree = sample_tree_new(prefixes, task->sample, task->noise);
    uint32_t size = population_size(task, search);
    g_autofree Individual **members = g_new0(Individual *, size);
    g_autofree Workshop *workshops = g_new0(Workshop, size);
    uint64_t states = individual_most_explaining_states(tree);
    Evolution evolution = {
        .task = task,
        .search = search,
        .breeding = {tree, task->max_states, settings_boolean(task->settings, "remerge"),
                     settings_boolean(task->settings, "regrow") && !tree->model->noisy,
                     settings_boolean(task->settings, "crossover"),
                     settings_boolean(task->settings, "move_start")},
        .members = members,
        .size = size,
        .workshops = workshops,
        .random = {task->seed},
        .founder_states = FIRST_FOUNDER_STATES,
        .lane_work = 10 * states * states * MAX(tree->inputs, 1) + tree->size,
        .going = true,
    };
    evolve(&evolution);
    for (uint32_t position = 0; position < size; position++) {
        individual_unref(members[position]);
        workshop_clear(&workshops[position]);
    }
    fold_free(evolution.founder);
    return true;
}

const Method evolve_method = {
    .name = "evolve",
    .summary = "evolution of consistent machines, by forgetting transitions and merging again",
    .parameters = parameters,
    .learn = learn,
    .source = __FILE__,
};
