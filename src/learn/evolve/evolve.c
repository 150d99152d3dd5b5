#include "learn/evolve/evolve.h"

#include "automata/guesses.h"
#include "automata/simulate.h"
#include "learn/evolve/consensus.h"
#include "learn/evolve/founders.h"
#include "learn/evolve/generation.h"
#include "learn/evolve/habit.h"
#include "learn/evolve/homing.h"
#include "learn/evolve/population.h"
#include "learn/merge/merging.h"

enum { USUAL_POPULATION = 4, AMPLE_CONSENSUS = 1 << 27 };

/* Work for each step of the sample: the least for a turn and for the consensus, and what a weak transition
 * adds to the patience. */
enum { LEAST_QUOTA = 100, LEAST_CONSENSUS = 1000, PATIENCE_PER_WEAK = 1000 };

/* Evaluations for an attempt at homing: they grow so that it gets about half of the time. */
enum { LEAST_HOMING = 1 << 18, WORK_PER_HOMING_EVALUATION = 32 };

static const Parameter parameters[] = {
    {"population", PARAMETER_INTEGER, "auto",
     "Machines kept; auto is 4, or one for each thread if that is more and evaluations are not limited", 1,
     1024},
    {"remerge", PARAMETER_BOOLEAN, "true", "Mutate by forgetting and merging again one transition at a time"},
    {"regrow", PARAMETER_BOOLEAN, "true", "Mutate by a beam search over all forgotten transitions"},
    {"crossover", PARAMETER_BOOLEAN, "true", "Start some children from what two parents agree about"},
    {"homing", PARAMETER_BOOLEAN, "true", "Cut long sequences where they return to one state"},
    {"consensus", PARAMETER_BOOLEAN, "true",
     "Of equally small machines, answer with the one nearest to their vote"},
    {NULL},
};

typedef struct {
    const Task *task;
    Search *search;
    Breeding breeding;
    Population *population;
    Founders founders;
    Workshop *workshops;
    Random random;
    bool homing_due;
    uint64_t work;                /* of all turns so far */
    uint64_t work_at_explanation; /* when a member first explained the sample */
    uint64_t work_at_gain;        /* when the size of the fittest last changed */
    uint64_t work_per_lane;       /* of the latest beam from the bare tree */
} Evolution;

static const Individual *fittest(const Evolution *evolution)
{
    return evolution->population->members[0];
}

static void offer(const Evolution *evolution, const Machine *known)
{
    g_autoptr(Machine) machine = habit_complete(known);
    search_log_fitness(evolution->search, 1 - (double)machine->states / evolution->breeding.tree->size);
    search_offer(evolution->search, machine, evolution->task->sample);
}

static void admit(Evolution *evolution, uint32_t position, Individual *newcomer)
{
    const Individual *former = fittest(evolution);
    bool explained = individual_explains(former);
    uint32_t states = former ? former->machine->states : 0;
    if (!population_replace(evolution->population, position, newcomer))
        return;
    if (newcomer->machine->states != states)
        evolution->work_at_gain = evolution->work;
    if (!explained)
        evolution->work_at_explanation = evolution->work;
    offer(evolution, newcomer->machine);
}

static uint32_t fewest_states(const Evolution *evolution)
{
    return fittest(evolution) ? fittest(evolution)->machine->states : UINT32_MAX;
}

/* Takes over `founder`, which may be NULL. Returns whether to go on. */
static bool admit_founder(Evolution *evolution, Individual *founder)
{
    if (founder)
        admit(evolution, evolution->population->size - 1, founder);
    individual_unref(founder);
    return search_spend(evolution->search, 0);
}

static Individual *try_homing(Evolution *evolution)
{
    if (!evolution->homing_due)
        return NULL;
    const SampleTree *tree = evolution->breeding.tree;
    uint64_t evaluations =
        LEAST_HOMING + evolution->work / WORK_PER_HOMING_EVALUATION + 4 * (uint64_t)tree->size;
    Individual *founder =
        homing_try(tree, evolution->task, evolution->search, evaluations, &evolution->random);
    evolution->homing_due = !founder || founder->cost > tree->raw_cost / 2;
    return founder;
}

/* Returns whether to go on. */
static bool admit_founders(Evolution *evolution)
{
    Founders *founders = &evolution->founders;
    if (!admit_founder(evolution, try_homing(evolution)))
        return false;
    if (!admit_founder(evolution, founders_try_rpni(founders, fewest_states(evolution))))
        return false;
    if (fittest(evolution))
        founders_prove_bound(founders, fewest_states(evolution));
    return search_spend(evolution->search, 0) &&
           admit_founder(evolution, founders_try_edsm(founders, fewest_states(evolution)));
}

/* Generations lengthen with the search, so that beams widen and threads seldom wait. */
static uint64_t turn_quota(const Evolution *evolution)
{
    uint64_t generation = individual_explains(fittest(evolution))
                              ? (evolution->work - evolution->work_at_explanation) / 8
                              : evolution->work * 2 / 3;
    return MAX(LEAST_QUOTA * (uint64_t)evolution->breeding.tree->size,
               generation / evolution->population->size);
}

static Turn plan_turn(Evolution *evolution, uint32_t position)
{
    const Population *population = evolution->population;
    Random *random = &evolution->random;
    uint64_t allowance = search_allowance(evolution->search, UINT64_MAX);
    uint32_t size = population->size;
    Turn turn = {
        .member = individual_ref(population->members[position]),
        .quota = turn_quota(evolution),
        .effort = {evolution->search, allowance / size + (position < allowance % size)},
    };
    turn.random.state = random_next(random);
    if (size > 1)
        turn.mate = population->members[(position + 1 + random_below(random, size - 1)) % size];
    /* One turn in four has a part of its own; in a smaller population, one does now and then. */
    uint32_t part = size >= 4 ? position % 4 : random_below(random, 4);
    if (individual_explains(fittest(evolution))) {
        /* A small right core among patches explains a little too, and a fresh start may be the quicker cure.
         */
        bool doubtful = fittest(evolution)->cost > population->tree->raw_cost / 8 * 5;
        turn.explores = doubtful ? part % 2 == 0 : part == 3;
        /* A fresh machine needs improving before it can beat an old one that is caught a state too high. */
        turn.restarts =
            part == 3 && fittest(evolution)->cost > population->tree->raw_cost / 4 && random_below(random, 3);
        turn.explores |= turn.restarts;
        turn.quota *= turn.restarts ? 3 : 1;
        return turn;
    }
    turn.explores = part != 3 || !turn.member || random_below(random, 2);
    /* On labelled words the beam is the better of the two, and gets more of the generation. */
    uint64_t share = evolution->breeding.regrows && evolution->task->sample->kind == KIND_DFA ? 32 : 1;
    uint64_t usual = turn.quota * 4 / (share + 3);
    turn.quota = MAX(usual, LEAST_QUOTA * (uint64_t)population->tree->size);
    if (evolution->breeding.regrows && (part == 0 || !evolution->breeding.remerges))
        turn.width = MIN(share * usual / evolution->work_per_lane, WIDEST_BEAM);
    return turn;
}

static void run_generation(Evolution *evolution)
{
    Population *population = evolution->population;
    population_select(population);
    g_autofree Turn *turns = g_new(Turn, population->size);
    for (uint32_t position = 0; position < population->size; position++)
        turns[position] = plan_turn(evolution, position);
    uint32_t counted =
        generation_run(&evolution->breeding, turns, population->size,
                       !individual_explains(fittest(evolution)), evolution->workshops, evolution->task->jobs);
    for (const Turn *turn = turns; turn < turns + counted; turn++) {
        evolution->work += turn->effort.work;
        search_spend(evolution->search, turn->effort.evaluations);
        if (turn->width)
            evolution->work_per_lane = turn->effort.work / turn->width + 1;
    }
    for (uint32_t position = 0; position < population->size; position++) {
        if (position < counted) {
            admit(evolution, position, turns[position].member);
            population_note_peer(population, turns[position].sibling);
        }
        individual_unref(turns[position].member);
        individual_unref(turns[position].sibling);
    }
}

static bool looks_futile(const Evolution *evolution)
{
    const Individual *best = fittest(evolution);
    const SampleTree *tree = evolution->breeding.tree;
    if (!best || evolution->founders.rpni_due || evolution->founders.edsm_due)
        return false;
    uint64_t states = best->machine->states, bound = evolution->task->max_states;
    uint64_t idle = evolution->work - evolution->work_at_gain;
    /* The answer is plainly wanting, so only a tiny problem is ever given up. Under noise, one state may be
     * all that has been found of a large target. */
    bool only_noise = states == 1 && search_result(evolution->search)->errors <=
                                         search_limits(evolution->search)->tolerated_errors;
    if ((!best->explains && !only_noise) || (bound && states > bound)) {
        states = tree->model->noisy ? individual_most_explaining_states(tree) : states;
        return states < 64 && idle / tree->size >> (states / 2) > 1000;
    }
    /* Doubt grows with the transitions that rest on little, and as the machine's cost nears the sample's. */
    uint64_t thinness = MIN(64 * best->cost / (tree->raw_cost + 1), 64);
    if (!best->weak && thinness < 2 && !tree->model->noisy)
        return true;
    uint64_t patience = (LEAST_QUOTA + PATIENCE_PER_WEAK * MIN(best->weak, 100)) * (uint64_t)tree->size +
                        200 * thinness * thinness * thinness * MIN(states, 32);
    return idle > patience && idle > evolution->work_at_gain / 2;
}

static void offer_consensus(Evolution *evolution)
{
    Population *population = evolution->population;
    const Sample *sample = evolution->task->sample;
    population_note_peer(population, population->members[0]);
    Effort effort = {evolution->search, search_allowance(evolution->search, UINT64_MAX)};
    uint64_t least = MAX(evolution->work / 4, (uint64_t)LEAST_CONSENSUS * population->tree->size);
    ConsensusPlan plan = {population->peers, MIN(population->peers_seen, MOST_PEERS),
                          MAX(MIN(evolution->work, AMPLE_CONSENSUS), least)};
    g_autoptr(Machine) central = consensus_find(population->tree, sample, &plan, &evolution->random, &effort);
    search_spend(evolution->search, effort.evaluations);
    g_autoptr(Machine) known = central ? machine_without_guesses(central, sample) : NULL;
    if (known)
        offer(evolution, known);
}

static void evolve(Evolution *evolution)
{
    const SampleTree *tree = evolution->breeding.tree;
    const Task *task = evolution->task;
    if (tree->model->noisy)
        admit_founder(evolution, individual_new(tree, simulate_one_state_machine(task->sample)));
    while (admit_founders(evolution) && !looks_futile(evolution)) {
        run_generation(evolution);
        if (!search_spend(evolution->search, 0))
            break;
    }
    if (!fittest(evolution)) {
        if (!evolution->founders.edsm)
            evolution->founders.edsm = fold_new(tree->prefixes, NULL);
        merging_offer(evolution->founders.edsm, task, evolution->search);
        return;
    }
    bool settled = search_spend(evolution->search, 0) ||
                   search_result(evolution->search)->lower_bound == fittest(evolution)->machine->states;
    if (settled && !tree->model->noisy && settings_boolean(task->settings, "consensus"))
        offer_consensus(evolution);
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
    g_autoptr(Population) population = population_new(tree, task->max_states, population_size(task, search));
    g_autofree Workshop *workshops = g_new0(Workshop, population->size);
    const Settings *settings = task->settings;
    Evolution evolution = {
        .task = task,
        .search = search,
        .breeding = {.tree = tree,
                     .max_states = task->max_states,
                     .remerges = settings_boolean(settings, "remerge"),
                     .regrows = settings_boolean(settings, "regrow") && regrow_suits(tree),
                     .crosses = settings_boolean(settings, "crossover")},
        .population = population,
        .workshops = workshops,
        .random = {task->seed},
        .homing_due = settings_boolean(settings, "homing") && homing_suits(task),
        .work_per_lane = breed_lane_work(tree, individual_most_explaining_states(tree)),
    };
    founders_init(&evolution.founders, tree, search);
    evolve(&evolution);
    founders_clear(&evolution.founders);
    for (uint32_t worker = 0; worker < population->size; worker++)
        workshop_clear(&workshops[worker]);
    return true;
}

Search *evolve_errand(const Task *task, Search *search, uint64_t evaluations, uint32_t goal, bool homing)
{
    g_autoptr(Settings) settings = settings_new(parameters);
    settings_set(settings, "consensus", "false", NULL);
    settings_set(settings, "homing", homing ? "true" : "false", NULL);
    Task errand = *task;
    errand.settings = settings;
    errand.noise = 0;
    SearchLimits limits = *search_limits(search);
    limits.evaluations = search_allowance(search, evaluations);
    limits.goal_states = goal;
    limits.tolerated_errors = 0;
    if (limits.seconds > 0)
        limits.seconds = MAX(limits.seconds - search_seconds(search), 1e-9);
    Search *own = search_new(&limits);
    if (limits.evaluations)
        learn(&errand, own, NULL);
    search_spend(search, search_result(own)->evaluations);
    return own;
}

const Method evolve_method = {
    .name = "evolve",
    .summary = "evolution of consistent machines, by forgetting transitions and merging again",
    .parameters = parameters,
    .learn = learn,
    .source = __FILE__,
};
