#include "learn/ga/trial.h"

#include "learn/ga/decode.h"
#include "learn/ga/layout.h"

enum {
    WORK_PER_HEARTBEAT = 1 << 20,
    EVALUATIONS_PER_HEARTBEAT = 1 << 12,
    /* When sizes take turns, an attempt may idle for this many evaluations per possible mutation. */
    PATIENCE_PER_MUTATION = 50,
    FIRST_DRAFT = 256, /* evaluations */
};

struct Workbench {
    const Setup *setup;
    Problem problem;
    Objective *objective; /* NULL before the first trial */
    Layout *layout;
    void *workspace;
    uint64_t patience;
    Gene *best_genome;
};

Workbench *workbench_new(const Setup *setup)
{
    Workbench *workbench = g_new0(Workbench, 1);
    workbench->setup = setup;
    return workbench;
}

static void clear(Workbench *workbench)
{
    if (!workbench->objective)
        return;
    workbench->setup->strategy->close(workbench->workspace);
    layout_free(workbench->layout);
    objective_free(workbench->objective);
    g_free(workbench->best_genome);
}

void workbench_free(Workbench *workbench)
{
    clear(workbench);
    g_free(workbench);
}

static void resize(Workbench *workbench, uint32_t states)
{
    const Setup *setup = workbench->setup;
    bool bitwise = setup->problem.encoding->bitwise;
    clear(workbench);
    workbench->problem = setup->problem;
    workbench->problem.objective = workbench->objective =
        objective_new(setup->tape, states, setup->fitness, bitwise);
    workbench->problem.layout = workbench->layout = layout_new(&workbench->objective->shape, bitwise);
    workbench->best_genome = g_new(Gene, workbench->layout->shape.stride);
    workbench->workspace = setup->strategy->open(&workbench->problem, &workbench->patience);
    if (setup->must_restart && !setup->strategy->ends_by_itself) {
        uint64_t enough = (uint64_t)PATIENCE_PER_MUTATION * workbench->layout->loci * states;
        workbench->patience = workbench->patience ? MIN(workbench->patience, enough) : enough;
    }
}

bool trial_report(TableTrial *trial)
{
    bool goes_on = search_spend(trial->search, trial->evaluations - trial->reported);
    trial->reported = trial->evaluations;
    if (trial->evaluations)
        search_log_fitness(trial->search, trial->fitness);
    return goes_on;
}

static void note_progress(TableTrial *trial, const TableAttempt *attempt)
{
    const Objective *objective = attempt->problem->objective;
    trial->evaluations = attempt->evaluations;
    trial->best_found_at = attempt->best.evaluations;
    trial->fitness = objective->worst
                         ? (double)objective_merit(objective, attempt->best.loss) / (double)objective->worst
                         : 1;
}

/* For plots of errors against time. The method pays for it, so it is rare. */
static void log_draft(TableTrial *trial, const TableAttempt *attempt)
{
    uint64_t due = MAX(FIRST_DRAFT, trial->drafted_at + trial->drafted_at / 3);
    if (trial->evaluations < due || trial->best_found_at <= trial->drafted_at || !attempt->best.loss ||
        search_result(trial->search)->answer)
        return;
    trial->drafted_at = trial->evaluations;
    const Sample *sample = attempt->problem->task->sample;
    g_autoptr(Machine) draft = genome_decode(attempt->problem->objective, attempt->best_genome, sample);
    search_log_draft(trial->search, draft, sample);
}

static bool proceed(TableAttempt *attempt)
{
    TableTrial *trial = attempt->owner;
    note_progress(trial, attempt);
    if (!trial->live)
        return attempt->evaluations < trial->budget && !search_interrupted(trial->search);
    if (!trial_report(trial))
        return false;
    log_draft(trial, attempt);
    return true;
}

void workbench_run(Workbench *workbench, TableTrial *trial)
{
    const Setup *setup = workbench->setup;
    uint64_t budget = trial->budget;
    if (!budget)
        return;
    if (!workbench->objective || workbench->objective->shape.states != trial->states)
        resize(workbench, trial->states);
    size_t work =
        setup->tape->steps + workbench->layout->shape.stride + objective_counts(workbench->objective);
    TableAttempt attempt = {
        .problem = &workbench->problem,
        .budget = budget,
        .patience = workbench->patience,
        .heartbeat = MIN(WORK_PER_HEARTBEAT / work, EVALUATIONS_PER_HEARTBEAT),
        .proceed = proceed,
        .owner = trial,
        .best.loss = UINT64_MAX,
        .best_genome = workbench->best_genome,
    };
    const Task *task = setup->problem.task;
    setup->strategy->run(workbench->workspace, &attempt,
                         (Random){random_seed_from_number(task->seed, trial->number)});
    note_progress(trial, &attempt);
    trial->machine = genome_decode(workbench->objective, attempt.best_genome, task->sample);
}
