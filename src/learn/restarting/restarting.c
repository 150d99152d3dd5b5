/* Evolution of small restarting automata. docs/restarting-methods.md explains the design. */
#include "learn/restarting/dfa_seed.h"
#include "learn/restarting/niches.h"
#include "learn/restarting/parsimony.h"
#include "learn/restarting/repair.h"
#include "learn/restarting/restarting_task.h"
#include "learn/restarting/variation.h"

enum {
    USUAL_LOOKAHEAD = 6,
    SEED_ROUNDS = 20,
    SEED_STATES = 200,
    /* In evaluations. */
    FIRST_EPOCH = 30000,
    PATIENCE_WITHIN_BOUNDS = 2000,
    PATIENCE_PER_SQUARED_COST = 200,
    MOST_PATIENCE = 1500000,
    FUTILE = 10000000,
};

typedef struct {
    const Requirements *requirements;
    Search *search;
    Bounds bounds;
    bool evolves_defaults;
    int64_t patience; /* negative: it follows from the champion's cost */
    Random random;
    Stage *stage;
    Simulator *simulator;
    Repairer repairer;
    Niches islands[MAX_LOOKAHEAD + 1]; /* by lookahead */
    RestartingAutomaton *child;
    RestartingAutomaton *champion; /* the cheapest that meets all requirements, or NULL */
    RestartingAutomaton *nearest;  /* until then, the best on the stage */
    uint32_t champion_risk;
    uint64_t champion_cost, nearest_penalty, step_limit;
    uint64_t evaluations, last_success;
    bool stopped;
} Learner;

static bool beats_champion(const Learner *learner, const RestartingAutomaton *automaton)
{
    uint64_t cost = description_cost(automaton_size(automaton), automaton->lookahead);
    return cost != learner->champion_cost ? cost < learner->champion_cost
                                          : generalisation_risk(automaton) < learner->champion_risk;
}

static StageScore evaluate(Learner *learner, RestartingAutomaton *automaton, uint64_t cutoff)
{
    automaton->step_limit = 0;
    simulator_load(learner->simulator, automaton);
    if (simulator_may_search(learner->simulator)) {
        automaton->step_limit = learner->step_limit;
        simulator_load(learner->simulator, automaton);
    }
    if (learner->stopped)
        return (StageScore){.penalty = NO_PENALTY_KNOWN};
    learner->evaluations++;
    learner->stopped = !search_spend(learner->search, 1);
    return stage_score(learner->stage, learner->simulator, cutoff, &learner->random);
}

static bool meets_all(Learner *learner, RestartingAutomaton *automaton)
{
    if (evaluate(learner, automaton, 0).penalty)
        return false;
    return stage_confirm(learner->stage, learner->simulator);
}

/* Removes every instruction and changed default that no requirement needs. */
static void prune(Learner *learner, RestartingAutomaton *automaton)
{
    g_autoptr(RestartingAutomaton) trial = restarting_copy(automaton);
    for (uint32_t part = 0, idle = 0; idle < automaton->count + automaton->states && !learner->stopped;
         idle++) {
        restarting_assign(trial, automaton);
        part = (part + 1) % (trial->count + trial->states);
        if (part < trial->count)
            restarting_remove(trial, part);
        else if (trial->defaults[part - trial->count] != part - trial->count)
            trial->defaults[part - trial->count] = part - trial->count;
        else
            continue;
        restarting_trim(trial);
        if (meets_all(learner, trial)) {
            restarting_assign(automaton, trial);
            idle = NONE;
        }
    }
}

/* Takes an automaton that meets every requirement. */
static void crown(Learner *learner, const RestartingAutomaton *automaton)
{
    restarting_free(learner->champion);
    learner->champion = restarting_copy(automaton);
    prune(learner, learner->champion);
    learner->champion_cost = description_cost(automaton_size(learner->champion), automaton->lookahead);
    learner->champion_risk = generalisation_risk(learner->champion);
    learner->last_success = learner->evaluations;
    search_log_fitness(learner->search, 1);
}

static void note_nearest(Learner *learner, const RestartingAutomaton *automaton, uint64_t penalty)
{
    /* It is run on all requirements once time is up, when a search of many computations would be too slow. */
    if (learner->champion || penalty >= learner->nearest_penalty || simulator_may_search(learner->simulator))
        return;
    learner->nearest_penalty = penalty;
    restarting_assign(learner->nearest, automaton);
    if (penalty)
        search_log_fitness(learner->search,
                           1 - (double)penalty / (double)stage_worst_penalty(learner->stage));
}

/* The largest size that could beat the champion. */
static uint32_t largest_size(const Learner *learner, uint32_t lookahead)
{
    return MIN(LARGEST_NICHE,
               (learner->champion_cost - !learner->champion_risk) / description_cost(1, lookahead));
}

/* Scores a child, and gives it the place that it earns. Returns whether it can be repaired further. */
static bool consider(Learner *learner, RestartingAutomaton *child, StageScore *score)
{
    restarting_trim(child);
    Niches *niches = &learner->islands[child->lookahead];
    uint32_t size = automaton_size(child);
    if (size > largest_size(learner, child->lookahead) || !bounds_admit(learner->bounds, child) ||
        (!learner->evolves_defaults && restarting_changed_defaults(child)))
        return false;
    uint64_t threshold = niches_threshold(niches, size);
    *score = evaluate(learner, child, threshold);
    if (score->penalty == NO_PENALTY_KNOWN)
        return false;
    if (score->penalty <= threshold) {
        note_nearest(learner, child, score->penalty);
        niches_admit(niches, child, score);
    }
    if (score->penalty)
        return !learner->stopped;
    if (!beats_champion(learner, child))
        return false;
    if (stage_confirm(learner->stage, learner->simulator))
        crown(learner, child);
    else
        learner->nearest_penalty = UINT64_MAX;
    return false;
}

/* Brings an island to the present stage: the survivors of the easier one are its first generation. */
static void advance(Learner *learner, uint32_t lookahead)
{
    Niches *niches = &learner->islands[lookahead];
    g_autofree Niches *earlier = g_memdup2(niches, sizeof *niches);
    memset(niches, 0, sizeof *niches);
    niches->stage_size = stage_size(learner->stage);
    g_autoptr(RestartingAutomaton) empty = restarting_new(learner->requirements->alphabet, lookahead);
    StageScore score;
    consider(learner, empty, &score);
    for (uint32_t size = 1; size <= LARGEST_NICHE; size++)
        for (uint32_t place = 0; place < earlier->of_size[size].count; place++)
            consider(learner, earlier->of_size[size].residents[place].automaton, &score);
    niches_clear(earlier);
}

/* Returns whether it changed the child. */
static bool vary(Learner *learner, const Niches *niches, uint32_t largest)
{
    RestartingAutomaton *child = learner->child;
    Random *random = &learner->random;
    uint32_t choice = random_below(random, 32);
    if (choice < 2)
        cross_with(child, niches_pick(niches, largest, random)->automaton, random);
    else if (choice < 4)
        change_default(child, learner->repairer.most_states, random);
    else if (choice < 6 && child->states > 1)
        merge_states(child, random);
    else if (choice < 14 || automaton_size(child) == largest ||
             restarting_instructions(child) == learner->bounds.instructions)
        do
            drop_instruction(child, random);
        while (!random_below(random, 3));
    else
        return false;
    return true;
}

/* A child is varied, then repaired a few times over whether it scores well or not, which carries it across
 * valleys: a deletion often does harm until another instruction fences it in. */
static void breed(Learner *learner, uint32_t lookahead)
{
    Niches *niches = &learner->islands[lookahead];
    Random *random = &learner->random;
    uint32_t largest = largest_size(learner, lookahead);
    const Resident *parent = niches_pick(niches, largest, random);
    RestartingAutomaton *child = learner->child;
    restarting_assign(child, parent->automaton);
    StageScore score = parent->score;
    if (!vary(learner, niches, largest) && score.unmet)
        simulator_load(learner->simulator, child);
    else if (!consider(learner, child, &score))
        return;
    do {
        uint32_t which =
            random_below(random, 2) ? 0 : random_below(random, MIN(score.unmet, REMEMBERED_FAILURES));
        repair(&learner->repairer, child, requirements_at(learner->requirements, score.failures[which]));
    } while (consider(learner, child, &score) && random_below(random, 3));
}

/* A regular language needs no restarts, and state merging finds its automaton sooner than evolution. */
static void seed_with_dfa(Learner *learner)
{
    for (uint32_t round = 0; round < SEED_ROUNDS && !learner->stopped; round++) {
        g_autoptr(Requirements) chosen = stage_requirements(learner->stage);
        g_autoptr(RestartingAutomaton) seed =
            dfa_seed(learner->requirements, chosen, MIN(learner->repairer.most_states + 1, SEED_STATES),
                     learner->evolves_defaults, learner->search);
        learner->stopped = !search_spend(learner->search, 0);
        if (!seed || learner->stopped)
            return;
        uint32_t size = stage_size(learner->stage);
        if (!meets_all(learner, seed)) {
            if (stage_size(learner->stage) == size)
                return;
            continue;
        }
        prune(learner, seed);
        if (bounds_admit(learner->bounds, seed))
            crown(learner, seed);
        if (automaton_size(seed) <= LARGEST_NICHE)
            niches_admit(&learner->islands[0], seed, &(StageScore){0});
        return;
    }
}

static bool is_finished(const Learner *learner)
{
    const SearchLimits *limits = search_limits(learner->search);
    uint64_t cost = learner->champion_cost;
    if (!learner->champion)
        return learner->stopped ||
               (!limits->evaluations && limits->seconds <= 0 && learner->evaluations > FUTILE);
    uint64_t patience = learner->patience >= 0 ? (uint64_t)learner->patience
                                               : MIN(PATIENCE_PER_SQUARED_COST * cost * cost, MOST_PATIENCE);
    return learner->stopped || cost <= description_cost(1, 0) ||
           learner->evaluations - learner->last_success >= patience;
}

static void evolve(Learner *learner, uint32_t most_lookahead)
{
    uint64_t epoch = FIRST_EPOCH, epoch_end = epoch;
    for (uint32_t turn = 0; !is_finished(learner); turn++) {
        uint32_t lookahead = turn % (most_lookahead + 1);
        Niches *niches = &learner->islands[lookahead];
        if (niches->stage_size != stage_size(learner->stage) || !niches->of_size[0].count)
            advance(learner, lookahead);
        else if (largest_size(learner, lookahead))
            breed(learner, lookahead);
        if (learner->evaluations < epoch_end)
            continue;
        for (uint32_t island = 0; island <= most_lookahead; island++)
            niches_clear(&learner->islands[island]);
        epoch += epoch / 4;
        epoch_end = learner->evaluations + epoch;
    }
}

static int64_t patience_for(const Settings *settings, Bounds bounds)
{
    if (!settings_is_auto(settings, "patience"))
        return settings_integer(settings, "patience");
    return bounds.states != NONE || bounds.instructions != NONE ? PATIENCE_WITHIN_BOUNDS : -1;
}

static bool learn(const Task *task, Search *search, G_GNUC_UNUSED GError **error)
{
    const Requirements *requirements = task->requirements;
    const Bounds bounds = task_bounds(task);
    const uint64_t longest = requirements_longest(requirements);
    g_autoptr(Stage) stage = stage_new(requirements, search);
    g_autoptr(Simulator) simulator = simulator_new();
    g_autoptr(RestartingAutomaton) child = restarting_new(requirements->alphabet, 0),
                                   nearest = restarting_copy(child);
    g_autofree uint8_t *reduced = g_malloc(longest + 1);
    g_autofree Learner *learner = g_new(Learner, 1);
    *learner = (Learner){
        .requirements = requirements,
        .search = search,
        .bounds = bounds,
        .evolves_defaults = settings_boolean(task->settings, "defaults"),
        .patience = patience_for(task->settings, bounds),
        .random = {task->seed},
        .stage = stage,
        .simulator = simulator,
        .repairer = {stage, simulator, &learner->random, bounds.states - HALTING_STATES,
                     settings_boolean(task->settings, "nondeterminism"), reduced},
        .child = child,
        .nearest = nearest,
        .champion_cost = UINT64_MAX,
        .nearest_penalty = UINT64_MAX,
        /* No single computation takes this long, but a search of very many does. */
        .step_limit = MIN((longest + 2) * (longest + 2) + 2000, SEARCH_STEPS),
    };
    if (settings_boolean(task->settings, "dfa_seed"))
        seed_with_dfa(learner);
    evolve(learner, bounds.lookahead == NONE ? USUAL_LOOKAHEAD : bounds.lookahead);
    if (learner->champion)
        task_offer(search, learner->champion, 0);
    else
        task_offer(search, nearest, requirements_unmet(requirements, nearest));
    restarting_free(learner->champion);
    for (size_t island = 0; island <= MAX_LOOKAHEAD; island++)
        niches_clear(&learner->islands[island]);
    return true;
}

const Method restarting_method = {
    .name = "restarting",
    .summary = "evolution of small restarting automata, guided by the words that they misjudge",
    .parameters =
        (const Parameter[]){
            BOUND_PARAMETERS,
            {"patience", PARAMETER_INTEGER, "auto",
             "evaluations spent looking for a smaller answer; auto: few within bounds, else by its size", 0,
             1e15},
            {"defaults", PARAMETER_BOOLEAN, "true", "let each state's default instruction evolve"},
            {"dfa_seed", PARAMETER_BOOLEAN, "true", "start with a finite automaton from state merging"},
            {"nondeterminism", PARAMETER_BOOLEAN, "true", "let a state and window have several instructions"},
            {NULL},
        },
    .learns_restarting = true,
    .learn = learn,
    .source = __FILE__,
};
