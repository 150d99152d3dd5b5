#include "learn/ga/table_search.h"

#include "automata/description_length.h"
#include "automata/minimise.h"
#include "automata/simulate.h"
#include "base/error.h"
#include "base/portable_log.h"
#include "learn/ga/decode.h"
#include "learn/ga/sizes.h"
#include "learn/ga/trial_queue.h"

enum {
    /* A bound above this is met by climbing to it, since tables so large are rarely needed or solved. */
    LARGEST_DIRECT_SIZE = 128,
    MAX_GENES_IN_GENERATION = 1 << 24,
    MAX_GENES_IN_GENOME = 1 << 20,
    MAX_COUNTS = 1 << 22,
    /* From here on one generation takes long enough to share among threads. Below, threads run trials. */
    STEPS_WORTH_SHARING = 1 << 18,
    FUTILE_SHRINKING = 40,      /* failed attempts at a smaller answer that nobody asked for */
    FUTILE_WITHOUT_LIMIT = 400, /* failed attempts when nothing else would end the search */
};

/* FSMBENCH_KERNEL makes this processor act as one that has nothing wider. */
static bool choose_kernel(KernelChoice *choice, GError **error)
{
    const char *wanted = g_getenv("FSMBENCH_KERNEL"), *names[8] = {0};
    bool is_named = wanted && *wanted;
    for (size_t i = 0; kernel_at(i); i++) {
        choice->widest = kernel_at(i);
        names[i] = choice->widest->name;
        if (is_named && g_ascii_strcasecmp(wanted, names[i]) == 0)
            return true;
    }
    if (!is_named)
        return true;
    g_autofree char *available = g_strjoinv(", ", (char **)names);
    return fail(error, "FSMBENCH_KERNEL is '%s', but the kernels for this processor are %s", wanted,
                available);
}

bool table_search_resolve(Settings *settings, GError **error)
{
    const Encoding *encoding = encoding_at(settings_choice(settings, "encoding"));
    if (settings_is_auto(settings, "fitness") &&
        !settings_set(settings, "fitness", fitness_name(encoding->default_fitness), error))
        return false;
    return choose_kernel(&(KernelChoice){0}, error);
}

void table_search_add_sources(const Settings *settings, GPtrArray *sources)
{
    g_ptr_array_add(sources, (char *)encoding_at(settings_choice(settings, "encoding"))->source);
}

/* The most states that fit the limits on memory, or 0. */
static uint32_t affordable_states(const Setup *setup)
{
    uint32_t genes = MIN(MAX_GENES_IN_GENOME, MAX_GENES_IN_GENERATION / setup->strategy->genomes);
    return MIN(MIN(GENE_CODES, genes / setup->tape->inputs), MAX_COUNTS / (setup->tape->events + 1) + 1);
}

static bool is_futile(const Search *search, const Sizes *sizes, uint64_t failures)
{
    const SearchLimits *limits = search_limits(search);
    if (sizes->answer == 1 && !sizes->noisy)
        return true;
    if (sizes->answer && !limits->goal_states && !limits->max_states && failures >= FUTILE_SHRINKING)
        return true;
    return !limits->evaluations && limits->seconds <= 0 && failures >= FUTILE_WITHOUT_LIMIT;
}

/* The bits that it takes to write down a machine and then its errors, in fixed point. */
static uint64_t description_length(const Setup *setup, uint32_t states, uint64_t errors)
{
    const Tape *tape = setup->tape;
    const Task *task = setup->problem.task;
    uint32_t outputs = task->sample->outputs->size;
    Bits output_bits = (Bits)(BIT * portable_log2(outputs)) * states * tape->columns;
    return description_of_targets(states, (uint64_t)states * tape->inputs) + output_bits +
           errors * description_of_error(task->noise, outputs);
}

/* Under noise a machine that lacks a state can be acceptable too, so a state is given up only if it is not
 * worth the errors that it saves. Returns whether to go on. */
static bool offer(const Setup *setup, Search *search, const Machine *machine)
{
    const Task *task = setup->problem.task;
    const SearchResult *best = search_result(search);
    const SearchLimits *limits = search_limits(search);
    if (task->noise > 0 && best->answer && best->errors <= limits->tolerated_errors) {
        g_autoptr(Machine) minimal = machine_minimise(machine);
        uint64_t errors = simulate_errors(minimal, task->sample).wrong_outputs;
        if (minimal->states > limits->goal_states &&
            description_length(setup, minimal->states, errors) >=
                description_length(setup, best->states, best->errors))
            return search_spend(search, 0);
    }
    return search_offer(search, machine, task->sample);
}

static void run_trials(const Setup *setup, Sizes sizes, Search *search, uint32_t jobs)
{
    g_autoptr(TrialQueue) queue = trial_queue_new(setup, search, jobs);
    for (uint64_t number = 0, failures = 0; !is_futile(search, &sizes, failures); number++) {
        while (trial_queue_has_room(queue) && (!number || !search_interrupted(search))) {
            uint32_t ahead = trial_queue_length(queue);
            trial_queue_add(queue, number + ahead, sizes_next(&sizes, failures + ahead));
        }
        if (!trial_queue_length(queue))
            return;
        g_autoptr(TableTrial) trial = trial_queue_take(queue);
        bool goes_on = trial_report(trial);
        if (trial->machine)
            goes_on = offer(setup, search, trial->machine);
        /* When time is up, the trials that ran ahead still count. */
        if (!goes_on && !search_interrupted(search))
            return;
        const SearchResult *best = search_result(search);
        failures++;
        if (best->errors <= search_limits(search)->tolerated_errors && best->states != sizes.answer) {
            sizes.answer = best->states;
            sizes.origin = trial->states;
            failures = 0;
            trial_queue_cancel(queue);
        }
    }
}

bool table_search(const Strategy *strategy, const Task *task, Search *search, GError **error)
{
    Setup setup = {
        .strategy = strategy,
        .fitness = settings_choice(task->settings, "fitness"),
        .problem = {task, encoding_at(settings_choice(task->settings, "encoding")), .jobs = 1},
    };
    if (!choose_kernel(&setup.problem.kernel, error))
        return false;
    g_autoptr(Tape) tape = tape_from_sample(task->sample, error);
    if (!tape)
        return false;
    setup.tape = tape;

    Sizes sizes = {.climbs = !task->max_states || task->max_states > LARGEST_DIRECT_SIZE,
                   .noisy = task->noise > 0};
    /* A state for each step is enough to memorise any sample. */
    sizes.ceiling = MIN(affordable_states(&setup), MAX(tape->steps, LARGEST_DIRECT_SIZE));
    if (!sizes.ceiling)
        return fail(error, "%u inputs are too many for a population of %u", tape->inputs, strategy->genomes);
    if (task->max_states)
        sizes.ceiling = MIN(sizes.ceiling, task->max_states);
    /* Only the end of an attempt shows whether it fits a noisy sample. */
    setup.must_restart = sizes.climbs || sizes.noisy;

    uint32_t jobs = MAX(task->jobs, 1);
    if (strategy->genomes > 1 && tape->steps >= STEPS_WORTH_SHARING)
        setup.problem.jobs = jobs;
    run_trials(&setup, sizes, search, jobs / setup.problem.jobs);
    return true;
}
