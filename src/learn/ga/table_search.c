#include "learn/ga/table_search.h"

#include "base/error.h"
#include "learn/ga/decode.h"
#include "learn/ga/kernel/scorer.h"
#include "learn/ga/layout.h"

bool table_search_resolve(Settings *settings, GError **error)
{
    const Encoding *encoding = encoding_at(settings_choice(settings, "encoding"));
    return !settings_is_auto(settings, "fitness") ||
           settings_set(settings, "fitness", fitness_name(encoding->default_fitness), error);
}

void table_search_add_sources(const Settings *settings, GPtrArray *sources)
{
    g_ptr_array_add(sources, (char *)encoding_at(settings_choice(settings, "encoding"))->source);
}

typedef struct {
    Search *search;
    uint64_t spent;
} Live;

static bool proceed(Attempt *attempt)
{
    Live *live = attempt->owner;
    bool more = search_spend(live->search, attempt->evaluations - live->spent);
    live->spent = attempt->evaluations;
    const Objective *objective = attempt->problem->objective;
    search_log_fitness(
        live->search,
        objective->worst ? (double)objective_merit(objective, attempt->best.loss) / objective->worst : 1);
    return more;
}

bool table_search(const Strategy *strategy, const Task *task, Search *search, GError **error)
{
    Tape *tape = tape_from_sample(task->sample, error);
    if (!tape)
        return false;
    const Encoding *encoding = encoding_at(settings_choice(task->settings, "encoding"));
    uint32_t states = task->max_states ? MIN(task->max_states, 4096) : 2;
    for (uint64_t number = 0, more = true; more && states; number++) {
        Objective *objective =
            objective_new(tape, states, settings_choice(task->settings, "fitness"), encoding->bitwise);
        Layout *layout = layout_new(&objective->shape, encoding->bitwise);
        Problem problem = {task, encoding, objective, layout, kernel_at(0), false, 1};
        g_autofree Gene *best = g_new0(Gene, layout->shape.stride);
        Live live = {search};
        Attempt attempt = {&problem,
                           search_allowance(search, INT64_MAX),
                           0,
                           100,
                           proceed,
                           &live,
                           .best.loss = UINT64_MAX,
                           .best_genome = best};
        void *workspace = strategy->open(&problem, &attempt.patience);
        strategy->run(workspace, &attempt, (Random){random_seed_from_number(task->seed, number)});
        more = proceed(&attempt);
        g_autoptr(Machine) machine = genome_decode(objective, best, task->sample);
        more &= search_offer(search, machine, task->sample);
        if (search_result(search)->errors <= search_limits(search)->tolerated_errors) {
            more &= states < search_result(search)->states ? task->max_states != 0 : true;
            states = search_result(search)->states - 1;
        } else if (!task->max_states)
            states++;
        strategy->close(workspace);
        layout_free(layout);
        objective_free(objective);
    }
    tape_free(tape);
    return true;
}
