#include "learn/evolve/evolve.h"

#include "automata/guesses.h"
#include "automata/simulate.h"
#include "learn/evolve/consensus.h"
#include "learn/evolve/elite.h"
#include "learn/evolve/fold_board.h"
#include "learn/evolve/founders.h"
#include "learn/evolve/generation.h"
#include "learn/evolve/habit.h"
#include "learn/evolve/homing.h"
#include "learn/evolve/pace.h"
#include "learn/merge/merging.h"

/* Under a budget of evaluations the answer must not depend on the threads, so neither does the population. */
enum { FIXED_POPULATION = 4 };

/* The beam's share of a generation, until the sample is explained. */
enum { BEAM_PERCENT = 25, LEANING_BEAM_PERCENT = 90 };

/* Evaluations for an attempt at homing: they grow so that it gets about half of the time. */
enum { LEAST_HOMING = 1 << 18, WORK_PER_HOMING_EVALUATION = 32 };

static const Parameter parameters[] = {
    {"population", PARAMETER_INTEGER, "auto",
     "Lineages bred side by side; auto is one for each thread, or 4 if evaluations are limited", 1, 1024},
    {"remerge", PARAMETER_BOOLEAN, "true", "Mutate by forgetting and merging again one transition at a time"},
    {"regrow", PARAMETER_BOOLEAN, "true", "Mutate by a beam search over all forgotten transitions"},
    {"lookahead", PARAMETER_BOOLEAN, "true", "On labelled words, let the beam try all open transitions"},
    {"homing", PARAMETER_BOOLEAN, "true", "Cut long sequences where they return to one state"},
    {"consensus", PARAMETER_BOOLEAN, "true",
     "Of equally small machines, answer with the one nearest to their vote"},
    {NULL},
};

typedef struct {
    const Task *task;
    Search *search;
    Breeding breeding;
    uint32_t population;
    Elite elite;
    Pace pace;
    Founders founders;
    Workshop *workshops; /* one for each thread */
    Random random;
    bool homing_due, votes;
    uint32_t voted_states;  /* the fittest's when a consensus was last offered */
    uint64_t turns;         /* since the sample was explained */
    uint64_t work_per_lane; /* of the latest beam from the bare tree */
} Evolution;

static const Individual *fittest(const Evolution *evolution)
{
    return evolution->elite.fittest;
}

static bool goes_on(const Evolution *evolution)
{
    return search_spend(evolution->search, 0);
}

static void offer(const Evolution *evolution, const Machine *known)
{
    g_autoptr(Machine) machine = habit_complete(known);
    search_log_fitness(evolution->search, 1 - (double)machine->states / evolution->breeding.tree->size);
    search_offer(evolution->search, machine, evolution->task->sample);
}

static void admit(Evolution *evolution, Individual *newcomer)
{
    const Breeding *breeding = &evolution->breeding;
    int order = individual_compare(breeding->tree, breeding->max_states, newcomer, fittest(evolution));
    if (!newcomer || order > 0)
        return;
    pace_note_successor(&evolution->pace, fittest(evolution), newcomer);
    elite_replace(&evolution->elite, newcomer);
    /* The consensus stays the answer until something is smaller. */
    if (order < 0 && newcomer->machine->states != evolution->voted_states)
        offer(evolution, newcomer->machine);
}

static uint32_t fewest_states(const Evolution *evolution)
{
    return fittest(evolution) ? fittest(evolution)->machine->states : UINT32_MAX;
}

/* Takes over `founder`, which may be NULL. Returns whether to go on. */
static bool admit_founder(Evolution *evolution, Individual *founder)
{
    admit(evolution, founder);
    individual_unref(founder);
    return goes_on(evolution);
}

static Individual *try_homing(Evolution *evolution)
{
    if (!evolution->homing_due)
        return NULL;
    const SampleTree *tree = evolution->breeding.tree;
    uint64_t evaluations =
        LEAST_HOMING + evolution->pace.work / WORK_PER_HOMING_EVALUATION + 4 * (uint64_t)tree->size;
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
    return goes_on(evolution) &&
           admit_founder(evolution, founders_try_edsm(founders, fewest_states(evolution)));
}

/* Turn `number` of `turns` that share what is left of the evaluations. */
static Turn begin_turn(Evolution *evolution, uint32_t number, uint32_t turns, uint64_t quota)
{
    uint64_t allowance = search_allowance(evolution->search, UINT64_MAX);
    return (Turn){
        .member = individual_ref(evolution->elite.fittest),
        .quota = quota,
        .random = {random_next(&evolution->random)},
        .effort = {evolution->search, allowance / turns + (number < allowance % turns)},
    };
}

static void choose_part(Evolution *evolution, Turn *turn)
{
    const Individual *member = turn->member;
    Bits raw_cost = evolution->breeding.tree->raw_cost;
    if (!individual_explains(member)) {
        turn->explores = !member || random_below(&evolution->random, evolution->pace.leans_on_beam ? 2 : 8);
        return;
    }
    uint32_t part = evolution->turns++ % 4;
    /* A small right core among patches explains a little too, and a fresh start may be the quicker cure. */
    bool doubtful = member->cost > raw_cost / 8 * 5;
    turn->explores = part == 3 || (doubtful && part == 1);
    /* A fresh machine needs improving before it can beat an old one that is caught a state too high. */
    turn->restarts = part == 3 && member->cost > raw_cost / 4 && random_below(&evolution->random, 3);
    turn->quota *= turn->restarts ? 3 : 1;
}

static void charge(Evolution *evolution, const Turn *turn)
{
    evolution->pace.work += turn->effort.work;
    search_spend(evolution->search, turn->effort.evaluations);
}

static void end_turn(Evolution *evolution, Turn *turn, bool counts)
{
    if (counts) {
        admit(evolution, turn->member);
        elite_note_peer(&evolution->elite, turn->sibling);
    }
    individual_unref(turn->member);
    individual_unref(turn->sibling);
}

/* One beam from the bare tree, as wide as the quota allows, on all threads. */
static void run_wide_beam(Evolution *evolution, uint64_t quota)
{
    uint32_t width = MIN(quota / evolution->work_per_lane, WIDEST_BEAM);
    if (!width)
        return;
    Turn turn = begin_turn(evolution, 0, 1, quota);
    breed_widely(&evolution->breeding, evolution->workshops, evolution->task->jobs, width, &turn);
    charge(evolution, &turn);
    evolution->work_per_lane = turn.effort.work / width + 1;
    end_turn(evolution, &turn, true);
}

static void run_turns(Evolution *evolution, uint64_t quota)
{
    uint32_t count = evolution->population;
    g_autofree Turn *turns = g_new(Turn, count);
    for (uint32_t number = 0; number < count; number++) {
        turns[number] = begin_turn(evolution, number, count, pace_turn(&evolution->pace, quota, count));
        choose_part(evolution, &turns[number]);
    }
    uint32_t counted =
        generation_run(&evolution->breeding, turns, count, !individual_explains(fittest(evolution)),
                       evolution->workshops, evolution->task->jobs);
    for (uint32_t number = 0; number < counted; number++)
        charge(evolution, &turns[number]);
    for (uint32_t number = 0; number < count; number++)
        end_turn(evolution, &turns[number], number < counted);
}

static void run_generation(Evolution *evolution)
{
    const Breeding *breeding = &evolution->breeding;
    uint64_t quota = pace_generation(&evolution->pace, fittest(evolution));
    if (breeding->regrows && !individual_explains(fittest(evolution))) {
        uint64_t share = quota / 100 * (evolution->pace.leans_on_beam ? LEANING_BEAM_PERCENT : BEAM_PERCENT);
        run_wide_beam(evolution, share);
        if (individual_explains(fittest(evolution)) || !goes_on(evolution))
            return;
        quota -= share;
    }
    run_turns(evolution, quota);
}

static bool looks_futile(const Evolution *evolution)
{
    const Individual *best = fittest(evolution);
    if (!best || evolution->founders.rpni_due || evolution->founders.edsm_due)
        return false;
    uint32_t states = best->machine->states, bound = evolution->task->max_states;
    /* Under noise, one state may be all that has been found of a large target. */
    bool only_noise = states == 1 && search_result(evolution->search)->errors <=
                                         search_limits(evolution->search)->tolerated_errors;
    return pace_is_futile(&evolution->pace, best,
                          (best->explains || only_noise) && (!bound || states <= bound));
}

static void offer_consensus(Evolution *evolution)
{
    Elite *elite = &evolution->elite;
    const Sample *sample = evolution->task->sample;
    elite_note_peer(elite, elite->fittest);
    Effort effort = {evolution->search, search_allowance(evolution->search, UINT64_MAX)};
    ConsensusPlan plan = {elite->peers, MIN(elite->peers_seen, MOST_PEERS),
                          pace_begin_vote(&evolution->pace)};
    g_autoptr(Machine) central =
        consensus_find(evolution->breeding.tree, sample, &plan, &evolution->random, &effort);
    search_spend(evolution->search, effort.evaluations);
    if (!central)
        return;
    g_autoptr(Machine) known = machine_without_guesses(central, sample);
    offer(evolution, known);
    evolution->voted_states = fewest_states(evolution);
}

static void evolve(Evolution *evolution)
{
    const SampleTree *tree = evolution->breeding.tree;
    const Task *task = evolution->task;
    /* A search that stops at a size is after nothing else. */
    bool votes_early = evolution->votes && !search_limits(evolution->search)->goal_states;
    if (tree->model->noisy)
        admit_founder(evolution, individual_new(tree, simulate_one_state_machine(task->sample)));
    while (admit_founders(evolution) && !looks_futile(evolution)) {
        run_generation(evolution);
        if (votes_early && goes_on(evolution) && pace_is_vote_due(&evolution->pace, fittest(evolution)))
            offer_consensus(evolution);
        if (!goes_on(evolution))
            break;
    }
    if (!fittest(evolution)) {
        if (!evolution->founders.edsm)
            evolution->founders.edsm = fold_new(tree->prefixes, NULL);
        merging_offer(evolution->founders.edsm, task, evolution->search);
        return;
    }
    bool settled =
        goes_on(evolution) || search_result(evolution->search)->lower_bound == fewest_states(evolution);
    if (settled && evolution->votes && pace_is_last_vote_due(&evolution->pace))
        offer_consensus(evolution);
}

static uint32_t population_size(const Task *task, const Search *search)
{
    if (!settings_is_auto(task->settings, "population"))
        return settings_integer(task->settings, "population");
    return search_limits(search)->evaluations ? FIXED_POPULATION : task->jobs;
}

static bool learn(const Task *task, Search *search, GError **error)
{
    g_autoptr(PrefixTree) prefixes = prefix_tree_new(task->sample, error);
    if (!prefixes)
        return false;
    const Settings *settings = task->settings;
    g_autoptr(SampleTree) tree = sample_tree_new(prefixes, task->sample, task->noise);
    g_autoptr(WordList) words = settings_boolean(settings, "lookahead") ? word_list_new(tree) : NULL;
    g_autofree Workshop *workshops = g_new0(Workshop, task->jobs);
    bool remerges = settings_boolean(settings, "remerge");
    bool regrows = settings_boolean(settings, "regrow") && fold_board_suits(tree);
    Evolution evolution = {
        .task = task,
        .search = search,
        .breeding = {tree, words, task->max_states, remerges, regrows},
        .population = population_size(task, search),
        /* On labelled words, the beam finds the target sooner than the sampler. */
        .pace = {tree, regrows && (prefixes->kind == KIND_DFA || !remerges)},
        .workshops = workshops,
        .random = {task->seed},
        .homing_due = settings_boolean(settings, "homing") && homing_suits(task),
        .votes = settings_boolean(settings, "consensus") && !tree->model->noisy,
        .work_per_lane = breed_lane_work(tree, individual_most_explaining_states(tree)),
    };
    founders_init(&evolution.founders, tree, search);
    evolve(&evolution);
    founders_clear(&evolution.founders);
    elite_clear(&evolution.elite);
    for (uint32_t worker = 0; worker < task->jobs; worker++)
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
