#include "learn/evolve/evolve.h"

#include "automata/guesses.h"
#include "automata/simulate.h"
#include "learn/evolve/anneal.h"
#include "learn/evolve/beam/fold_board.h"
#include "learn/evolve/consensus/consensus.h"
#include "learn/evolve/constants.h"
#include "learn/evolve/habit.h"
#include "learn/evolve/homing.h"
#include "learn/evolve/patience.h"
#include "learn/evolve/round.h"
#include "learn/evolve/scheduler.h"
#include "learn/evolve/walks/walk_guesses.h"
#include "learn/evolve/walks/walks.h"
#include "learn/merge/merging.h"

static const Parameter parameters[] = {
    {"population", PARAMETER_INTEGER, "auto",
     "Lineages bred side by side; auto is one for each thread, or 4 if evaluations are limited", 1, 1024},
    {"merge", PARAMETER_BOOLEAN, "true", "Start from the answers of RPNI and EDSM"},
    {"remerge", PARAMETER_BOOLEAN, "true", "Forget and merge again one transition at a time"},
    {"regrow", PARAMETER_BOOLEAN, "true", "Decide all open transitions by a beam search"},
    {"core", PARAMETER_BOOLEAN, "true",
     "On labelled words, choose the first merges among all pairs of nodes"},
    {"soften", PARAMETER_BOOLEAN, "true", "Train machines with weighted transitions, and harden them"},
    {"anneal", PARAMETER_BOOLEAN, "true", "Search small transition tables by simulated annealing"},
    {"homing", PARAMETER_BOOLEAN, "true", "Cut long sequences where they return to one state"},
    {"walks", PARAMETER_BOOLEAN, "true",
     "Take a DFA's accepted words for walks, if that describes them best"},
    {"cascade", PARAMETER_BOOLEAN, "true", "Seek a few flags that the inputs set and clear"},
    {"habits", PARAMETER_BOOLEAN, "true", "Expect a transition to go where others of its state or input go"},
    {"join", PARAMETER_BOOLEAN, "true", "Join two similar states, and mend the errors that follow"},
    {"split", PARAMETER_BOOLEAN, "true", "Under noise, copy the states before an error"},
    {"restart", PARAMETER_BOOLEAN, "true", "At times set the fittest aside, and start afresh"},
    {"consensus", PARAMETER_BOOLEAN, "true",
     "Of equally small machines, answer with the one nearest to their vote"},
    {NULL},
};

typedef struct {
    Space space;
    Search *search;
    Scheduler scheduler;
    Workshop *workshops; /* one for each thread */
    Random random;
    uint64_t most_work;

    Individual *fittest[MODELS];
    Model answer_model;
    uint64_t work_at_gain;
    /* The latest machines that were as small as the fittest: a sample of what the labels leave open. */
    Individual *peers[MOST_PEERS];
    uint64_t peers_seen;
    uint64_t work_at_vote; /* when their consensus was taken, or 0 */
} Evolution;

static Individual *champion(const Evolution *evolution)
{
    return standing_champion(&evolution->space, evolution->fittest);
}

static bool goes_on(const Evolution *evolution)
{
    return search_spend(evolution->search, 0) && evolution->scheduler.work < evolution->most_work;
}

static void offer(const Evolution *evolution, const Machine *known)
{
    g_autoptr(Machine) machine = machine_with_guesses(known);
    search_log_fitness(evolution->search, 1 - (double)machine->states / evolution->space.tree->size);
    search_offer_instead(evolution->search, machine, evolution->space.task->sample);
}

static void drop_peers(Evolution *evolution)
{
    for (uint32_t i = 0; i < MOST_PEERS; i++)
        individual_assign(&evolution->peers[i], NULL);
    evolution->peers_seen = evolution->work_at_vote = 0;
}

static void note_peer(Evolution *evolution, Individual *individual)
{
    if (individual && individual->machine->states == evolution->fittest[MODEL_LABELS]->machine->states)
        individual_assign(&evolution->peers[evolution->peers_seen++ % MOST_PEERS], individual);
}

/* Returns whether the champion has gained: a state, or where size is not the aim, a bit. */
static bool admit(Evolution *evolution, Individual *child)
{
    Space *space = &evolution->space;
    Individual **fittest = &evolution->fittest[child ? child->model : 0];
    int order = individual_compare(space->tree, space->task->max_states, child, *fittest);
    if (!child || order > 0)
        return false;
    bool resized = !*fittest || (*fittest)->machine->states != child->machine->states;
    bool by_cost = child->model != MODEL_LABELS || space->tree->model->noisy;
    bool gained = resized || (by_cost && child->cost + BIT < (*fittest)->cost);
    if (resized && child->model == MODEL_LABELS) {
        drop_peers(evolution);
        space->designed = space->tree->inputs > 2 && space->tree->prefixes->kind != KIND_DFA &&
                          child->explains && habit_is_strong(child->machine);
    }
    individual_assign(fittest, child);
    const Individual *best = champion(evolution);
    /* The consensus stays the answer until something is smaller. */
    if (best && (best->model != evolution->answer_model ||
                 (best == child && order < 0 && (by_cost || !evolution->work_at_vote)))) {
        evolution->answer_model = best->model;
        offer(evolution, best->machine);
    }
    return gained && best && (best == child || best->model == MODEL_DESIGN);
}

/* Turn `number` of those that share what is left of the evaluations. */
static Turn begin_turn(Evolution *evolution, const Round *round, uint32_t number)
{
    uint64_t allowance = search_allowance(evolution->search, UINT64_MAX);
    Turn turn = {
        .space = &evolution->space,
        .quota = round->quota,
        .random = {random_next(&evolution->random)},
        .meter = {evolution->search, .rationed = search_limits(evolution->search)->evaluations,
                  .allowance = allowance / round->turns + (number < allowance % round->turns),
                  .most_work = OVERDRAFT * round->quota},
        .memory = &evolution->scheduler.accounts[round->index].memory,
    };
    for (Model model = 0; model < MODELS; model++)
        turn.fittest[model] = individual_ref(evolution->fittest[model]);
    return turn;
}

/* In states, or where size is not the aim, in bits. A machine that explains nothing is no gain, and the first
 * one that does is no measure of what is to come. */
static double gain_between(const Individual *before, const Individual *after)
{
    if (!individual_explains(before) || !after->explains)
        return 0;
    return after->model == MODEL_LABELS && !after->errors
               ? (double)before->machine->states - after->machine->states
               : (double)(before->cost - after->cost) / BIT;
}

static void run_round(Evolution *evolution, Standing standing, const Round *round)
{
    g_autofree Turn *turns = g_new(Turn, round->turns);
    for (uint32_t number = 0; number < round->turns; number++)
        turns[number] = begin_turn(evolution, round, number);
    bool racing = !individual_explains(evolution->fittest[MODEL_LABELS]), gained = false;
    uint32_t counted = round_run(&operators[round->index], turns, round->turns, racing, evolution->workshops,
                                 evolution->space.task->jobs);
    Account *account = &evolution->scheduler.accounts[round->index];
    g_autoptr(Individual) before = individual_ref(champion(evolution));
    uint64_t work = 0;
    for (Turn *turn = turns; turn < turns + counted; turn++) {
        work += turn->meter.work;
        /* Operators with nothing to work on must not outlast the budget. */
        search_spend(evolution->search, MAX(turn->meter.evaluations, !champion(evolution)));
        account->retired |= turn->retires;
        account->hopeless = turn->hopeless;
        account->promising = turn->promising;
        for (Model model = 0; model < MODELS; model++)
            gained |= admit(evolution, turn->fittest[model]);
        note_peer(evolution, turn->sibling);
    }
    for (Turn *turn = turns; turn < turns + round->turns; turn++) {
        for (Model model = 0; model < MODELS; model++)
            individual_unref(turn->fittest[model]);
        individual_unref(turn->sibling);
    }
    scheduler_charge(&evolution->scheduler, standing, round->index, work,
                     gained ? gain_between(before, champion(evolution)) : 0);
    if (gained)
        evolution->work_at_gain = evolution->scheduler.work;
}

static uint64_t patience(const Evolution *evolution, const Individual *best)
{
    /* A design makes a sample look richer than it is. */
    best = best->model == MODEL_DESIGN ? evolution->fittest[MODEL_LABELS] : best;
    g_assert(best);
    uint32_t states = best->machine->states, bound = evolution->space.task->max_states;
    /* Under noise, one state may be all that has been found of a large target. */
    bool only_noise = states == 1 && search_result(evolution->search)->errors <=
                                         search_limits(evolution->search)->tolerated_errors;
    return patience_with(&evolution->space, best,
                         (best->explains || only_noise) && (!bound || states <= bound),
                         evolution->work_at_gain);
}

static bool votes(const Evolution *evolution)
{
    const Space *space = &evolution->space;
    return settings_boolean(space->task->settings, "consensus") && !space->tree->model->noisy &&
           champion(evolution)->model == MODEL_LABELS;
}

static void offer_consensus(Evolution *evolution)
{
    const Space *space = &evolution->space;
    uint64_t work = evolution->work_at_vote = evolution->scheduler.work + 1;
    note_peer(evolution, evolution->fittest[MODEL_LABELS]);
    Meter meter = {.search = evolution->search, .charges = true};
    uint64_t least = MAX(work / 4, (uint64_t)PATIENCE_PER_STEP * space->tree->size);
    ConsensusPlan plan = {evolution->peers, MIN(evolution->peers_seen, MOST_PEERS),
                          MAX(MIN(2 * work, AMPLE_CONSENSUS), least)};
    g_autoptr(Machine) central =
        consensus_find(space->tree, space->task->sample, &plan, &evolution->random, &meter);
    meter_settle(&meter);
    g_autoptr(Machine) known = central ? machine_without_guesses(central, space->task->sample) : NULL;
    if (known)
        offer(evolution, known);
}

/* Returns whether the search has come to its own end. */
static bool run_rounds(Evolution *evolution)
{
    while (goes_on(evolution)) {
        Standing standing = standing_of(&evolution->space, evolution->fittest);
        const Individual *best = champion(evolution);
        if (best && !scheduler_is_waiting(&evolution->scheduler, standing)) {
            uint64_t idle = evolution->scheduler.work - evolution->work_at_gain;
            /* The search is not told of the bound yet, or it would stop before the consensus. */
            bool minimal =
                standing != STANDING_WALKS && evolution->space.lower_bound >= best->machine->states;
            if (minimal || idle / scheduler_hope(&evolution->scheduler) >= patience(evolution, best))
                return true;
            /* The search may well run into its limit. One that stops at a size is after nothing else. */
            if (idle > AMPLE_CONSENSUS && !evolution->work_at_vote && best->explains && votes(evolution) &&
                !search_limits(evolution->search)->goal_states)
                offer_consensus(evolution);
        }
        Round round = scheduler_choose(&evolution->scheduler, standing);
        run_round(evolution, standing, &round);
    }
    return false;
}

static void evolve(Evolution *evolution)
{
    Space *space = &evolution->space;
    if (space->tree->model->noisy) {
        g_autoptr(Individual) first =
            individual_new(space->tree, simulate_one_state_machine(space->task->sample));
        admit(evolution, first);
    }
    bool ended = run_rounds(evolution);
    if (!champion(evolution)) {
        if (!space->edsm)
            space->edsm = fold_new(space->tree->prefixes, NULL);
        merging_offer(space->edsm, space->task, evolution->search);
    } else if (champion(evolution)->model == MODEL_WALKS) {
        g_autoptr(Machine) guessed =
            walk_guesses_add(space->walks, space->tree, champion(evolution)->machine);
        if (guessed)
            offer(evolution, guessed);
    } else if (ended && votes(evolution) && evolution->scheduler.work >= 4 * evolution->work_at_vote) {
        /* None has been taken, or only with a fraction of the work that it gets now. */
        offer_consensus(evolution);
    }
    search_prove_lower_bound(evolution->search, MAX(space->lower_bound, 1));
}

static uint32_t population_size(const Task *task, const Search *search)
{
    if (!settings_is_auto(task->settings, "population"))
        return settings_integer(task->settings, "population");
    return search_limits(search)->evaluations ? FIXED_POPULATION : task->jobs;
}

static void evolution_clear(Evolution *evolution)
{
    Space *space = &evolution->space;
    for (uint32_t worker = 0; worker < space->task->jobs; worker++)
        workshop_clear(&evolution->workshops[worker]);
    g_free(evolution->workshops);
    drop_peers(evolution);
    for (Model model = 0; model < MODELS; model++)
        individual_unref(evolution->fittest[model]);
    walks_free(space->walks);
    g_clear_pointer(&space->cores, core_search_free);
    g_clear_pointer(&space->rpni, fold_free);
    g_clear_pointer(&space->edsm, fold_free);
}

/* Stops at `*work`, and sets it to the work done. */
static bool learn_within(const Task *task, Search *search, uint64_t *work, GError **error)
{
    g_autoptr(PrefixTree) prefixes = prefix_tree_new(task->sample, error);
    if (!prefixes)
        return false;
    const Settings *settings = task->settings;
    g_autoptr(SampleTree) tree = sample_tree_new(prefixes, task->sample, task->noise);
    Evolution evolution = {
        .space = {task, tree, individual_most_explaining_states(tree),
                  .remerges = settings_boolean(settings, "remerge"),
                  .regrows = settings_boolean(settings, "regrow") && fold_board_suits(tree),
                  .homes = settings_boolean(settings, "homing") && homing_suits(task->sample),
                  .habits = settings_boolean(settings, "habits"),
                  .tolerated_errors = search_limits(search)->tolerated_errors, .merged_states = UINT32_MAX},
        .search = search,
        .workshops = g_new0(Workshop, task->jobs),
        .random = {task->seed},
        .most_work = *work,
    };
    scheduler_init(&evolution.scheduler, &evolution.space, population_size(task, search));
    evolve(&evolution);
    *work = evolution.scheduler.work;
    evolution_clear(&evolution);
    return true;
}

static bool learn(const Task *task, Search *search, GError **error)
{
    return learn_within(task, search, &(uint64_t){UINT64_MAX}, error);
}

Search *evolve_errand(const Task *task, Meter *meter, uint32_t goal, bool of_pieces)
{
    g_autoptr(Settings) settings = of_pieces ? settings_copy(task->settings) : settings_new(parameters);
    settings_set(settings, "population", "auto", NULL);
    settings_set(settings, "consensus", "false", NULL);
    settings_set(settings, "walks", "false", NULL);
    settings_set(settings, "cascade", "false", NULL);
    settings_set(settings, "homing", of_pieces ? "false" : "true", NULL);
    settings_set(settings, "soften", of_pieces ? "false" : "true", NULL);
    Task errand = *task;
    errand.settings = settings;
    Search *own = meter_errand(meter, 0, goal, search_tolerance(task->sample, task->noise));
    uint64_t work = meter->most_work ? meter->most_work - MIN(meter->work, meter->most_work) : UINT64_MAX - 1;
    learn_within(&errand, own, &work, NULL);
    meter->work += work;
    meter_spend(meter, search_result(own)->evaluations);
    return own;
}

const Method evolve_method = {
    .name = "evolve",
    .summary = "evolution of the machine that describes the sample in the fewest bits",
    .parameters = parameters,
    .learn = learn,
    .source = __FILE__,
    .add_sources = anneal_add_sources,
};
