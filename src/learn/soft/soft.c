#include "automata/guesses.h"
#include "automata/simulate.h"
#include "base/error.h"
#include "learn/method.h"
#include "learn/soft/training.h"

static const Parameter parameters[] = {
    {"states", PARAMETER_INTEGER, "auto",
     "States of the soft machine, rounded up to a multiple of 8; auto tries ever more", 1, 2048},
    {NULL},
};

/* Starts in a row that bring nothing better, before it gives up without a limit or with an answer. */
enum { PATIENCE = 12 };

static bool is_acceptable(const Search *search)
{
    const SearchResult *best = search_result(search);
    return best->answer && best->errors <= search_limits(search)->tolerated_errors;
}

/* A few long sequences hardly show where the machine starts. */
static void choose_start(Machine *machine, const Sample *sample)
{
    uint32_t best = machine->initial;
    uint64_t fewest = UINT64_MAX;
    for (uint32_t state = 0; sample->sequences < machine->states && state < machine->states; state++) {
        machine->initial = state;
        uint64_t errors = simulate_errors(machine, sample).wrong_outputs;
        best = errors < fewest ? state : best;
        fewest = MIN(fewest, errors);
    }
    machine->initial = best;
}

/* Returns whether it gave an acceptable machine, or a better one than any before. */
static bool try_start(const Task *task, const PrefixTree *tree, uint32_t states, Random *random, Meter *meter)
{
    Search *search = meter->search;
    SearchResult before = *search_result(search);
    g_autoptr(Training) training = training_new(tree, states, random, meter);
    for (bool going = true; going;) {
        going = training_round(training);
        g_autoptr(Machine) hard = weights_harden(training->weights);
        g_autoptr(Machine) whole = machine_with_guesses(hard);
        choose_start(whole, task->sample);
        search_offer(search, whole, task->sample);
        search_log_fitness(search,
                           1 - training->loss / MAX(training->windows->entropy, training->loss + 1e-9));
        going = meter_settle(meter) && going && !training->stalled && !is_acceptable(search);
    }
    const SearchResult *after = search_result(search);
    return !before.answer || after->errors < before.errors || after->states < before.states;
}

static bool learn(const Task *task, Search *search, GError **error)
{
    g_autoptr(PrefixTree) tree = prefix_tree_new(task->sample, error);
    if (!tree)
        return false;
    bool grows = settings_is_auto(task->settings, "states");
    uint32_t wanted = grows ? 1 : settings_integer(task->settings, "states");
    uint32_t states = (wanted + SOFT_LANES - 1) / SOFT_LANES * SOFT_LANES;
    if ((uint64_t)states * MAX((uint64_t)states * tree->inputs->size, tree->label_count) > SOFT_MOST_WEIGHTS)
        return fail(error, "a soft machine of %u states over %u inputs has more than %d weights", states,
                    tree->inputs->size, SOFT_MOST_WEIGHTS);
    const SearchLimits *limits = search_limits(search);
    Random random = {task->seed};
    Meter meter = {.search = search, .charges = true};
    for (uint32_t failures = 0; !meter.stopped;) {
        failures = try_start(task, tree, states, &random, &meter) ? 0 : failures + 1;
        bool unlimited = !limits->evaluations && limits->seconds <= 0;
        if (failures >= PATIENCE && (unlimited || (is_acceptable(search) && !limits->goal_states)))
            break;
        /* A soft machine needs room to spare, but no more states than the sample can fill. */
        uint32_t next = training_next_size(tree, states);
        uint64_t enough = is_acceptable(search) ? search_result(search)->states : task->max_states;
        bool roomy =
            (enough && states >= 2 * enough) || (uint64_t)next * tree->inputs->size > tree->nodes / 4;
        states = grows && next && !roomy ? next : states;
    }
    return true;
}

const Method soft_method = {
    .name = "soft",
    .summary = "expectation-maximisation on a machine with weighted transitions",
    .parameters = parameters,
    .learn = learn,
    .source = __FILE__,
};
