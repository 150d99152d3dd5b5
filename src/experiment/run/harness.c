#include "experiment/run/harness.h"

#include "base/clock.h"
#include "experiment/identity/identity.h"
#include "experiment/run/timeline.h"
#include "plan/keys.h"

#include <signal.h>
#include <sys/resource.h>

struct Harness {
    const Plan *plan;
    const Cell *cell;
    uint32_t number;
    void *target, *instance;
    InstanceFacts facts;
    /* What the record points into. */
    RunRecord record;
    Search *search;
    GArray *progress;
    GString *machine;
    GError *failure;
};

Harness *harness_new(const Plan *plan)
{
    Harness *harness = g_new0(Harness, 1);
    harness->plan = plan;
    return harness;
}

static void drop_run(Harness *harness)
{
    g_clear_pointer(&harness->search, search_free);
    g_clear_pointer(&harness->progress, g_array_unref);
    g_clear_error(&harness->failure);
    if (harness->machine)
        g_string_free(g_steal_pointer(&harness->machine), TRUE);
}

static void drop_instance(Harness *harness, bool with_target)
{
    drop_run(harness);
    if (harness->instance)
        harness->cell->family->problem->instance_free(g_steal_pointer(&harness->instance));
    if (harness->target && with_target)
        harness->cell->family->problem->target_free(g_steal_pointer(&harness->target));
}

void harness_free(Harness *harness)
{
    drop_instance(harness, true);
    g_free(harness);
}

const InstanceFacts *harness_prepare(Harness *harness, const Job *job, GError **error)
{
    const Cell *cell = plan_cell(harness->plan, job->cell);
    const Family *family = cell->family;
    if (harness->instance && harness->cell == cell && harness->number == job->number)
        return &harness->facts;
    drop_instance(harness,
                  !harness->cell || harness->cell->family != family || harness->number != job->number);
    harness->cell = cell;
    harness->number = job->number;
    if (!harness->target)
        harness->target =
            family->problem->target_new(&family->source, target_seed(harness->plan, job), error);
    if (harness->target)
        harness->instance = family->problem->instance_new(
            harness->target, cell->sampling, sample_seed(harness->plan, job), &harness->facts, error);
    if (harness->instance)
        return &harness->facts;
    g_autofree char *name = family_target_name(family, job->number);
    g_prefix_error(error, "cannot draw '%s%s': ", name, cell->sampling->name);
    return NULL;
}

InstanceView harness_view(const Harness *harness)
{
    InstanceView view = {0};
    harness->cell->family->problem->view(harness->instance, &view);
    return view;
}

RunRecord run_record_blank(const Plan *plan, const Job *job, const InstanceFacts *facts)
{
    const Cell *cell = plan_cell(plan, job->cell);
    const Settings *samples = cell->sampling->settings;
    int with_target = cell->family->source.facts.brings_sample ? NOT_APPLICABLE : 0;
    double tested = with_target, by_step = plan->learns_restarting ? NO_SCORE : tested;
    double by_class = g_str_equal(cell->family->source.facts.kind, "dfa") ? tested : NO_SCORE;
    Scores none = facts ? facts->no_answer : (Scores){tested, by_step, by_class, by_class, by_class};
    Measures measures = {
        .grades = grades_with_scores((Grades){0, with_target, with_target}, none),
        .solved_at = {NOT_APPLICABLE, NOT_APPLICABLE},
        .compact_at = {NOT_APPLICABLE, NOT_APPLICABLE},
        .coverage = facts ? facts->coverage : NOT_APPLICABLE,
        .sample_outputs = facts ? facts->outputs : NOT_APPLICABLE,
        .baseline = facts ? facts->baseline : NOT_APPLICABLE,
        .states = NOT_APPLICABLE,
        .errors = NOT_APPLICABLE,
        .lower_bound = NOT_APPLICABLE,
        .rounds = NOT_APPLICABLE,
        .sequences = facts ? (int64_t)facts->sequences : NOT_APPLICABLE,
        .length = facts ? (int64_t)facts->length : NOT_APPLICABLE,
    };
    if (cell->family->source.facts.omits_inputs)
        measures.grades.equivalent = NOT_APPLICABLE;
    if (!settings_is_auto(samples, "length"))
        measures.length = settings_integer(samples, "length");
    return (RunRecord){run_key(plan, job), run_seed(plan, job), .measures = measures};
}

void run_record_fail(const Plan *plan, RunStatus status, double seconds, RunRecord *record)
{
    Measures *measures = &record->measures;
    measures->status = status;
    measures->evaluations = MAX((uint64_t)measures->evaluations, plan->evaluations);
    measures->seconds = measures->wall_seconds = measures->cpu_seconds =
        plan->seconds > 0 ? plan->seconds : seconds;
}

static Trial trial_of(const Plan *plan, const Job *job, const atomic_int *signal)
{
    const Contender *contender = plan_contender(plan, job->contender);
    uint32_t m = plan_cell(plan, job->cell)->family->source.facts.states;
    SearchLimits limits = {.evaluations = plan->evaluations,
                           .seconds = plan->seconds,
                           .cpu_time = !contender->method->runs_outside,
                           .firm_deadline = !contender->method->runs_outside,
                           .signal = signal};
    rule_max_states(settings_text(contender->rules, "max_states"), m, &limits.max_states, NULL);
    Stop stop = settings_choice(contender->rules, "stop");
    if (stop != STOP_BUDGET && !contender->method->proves_minimum) {
        uint32_t graded = !m ? limits.max_states : stop == STOP_COMPACT ? m : 2 * m - 1;
        limits.goal_states = limits.max_states ? MIN(graded, limits.max_states) : graded;
    }
    return (Trial){contender->method,
                   contender->settings,
                   run_seed(plan, job),
                   limits,
                   settings_choice(contender->rules, "feedback") == FEEDBACK_COUNTEREXAMPLES,
                   plan->folder,
                   g_str_equal(settings_text(contender->rules, "max_states"), "none")};
}

/* A worker blocks SIGCONT, which therefore stays pending after a stop. */
static bool was_suspended(void)
{
    sigset_t continued;
    sigemptyset(&continued);
    sigaddset(&continued, SIGCONT);
    return sigtimedwait(&continued, NULL, &(struct timespec){0}) == SIGCONT;
}

static double cpu_seconds_of(const Method *method)
{
    struct rusage children = {0};
    if (method->runs_outside)
        getrusage(RUSAGE_CHILDREN, &children);
    return clock_cpu_seconds() + children.ru_utime.tv_sec + children.ru_stime.tv_sec +
           1e-6 * (children.ru_utime.tv_usec + children.ru_stime.tv_usec);
}

static void learn_timed(Harness *harness, const Trial *trial, Attempt *attempt)
{
    static const double NOTICEABLE_PAUSE = 0.005;
    Measures *measures = &harness->record.measures;
    double cpu = cpu_seconds_of(trial->method), wall = clock_wall_seconds();
    harness->cell->family->problem->learn(harness->instance, trial, attempt, &harness->failure);
    wall = clock_wall_seconds() - wall;
    cpu = cpu_seconds_of(trial->method) - cpu;
    /* How long a stop lasted is unknown, but one busy thread's own time is its processor time. */
    if (trial->limits.cpu_time && wall > cpu + NOTICEABLE_PAUSE && was_suspended())
        wall = cpu;
    if (!trial->limits.cpu_time && attempt->search)
        wall = search_seconds(attempt->search);
    measures->wall_seconds = wall;
    measures->cpu_seconds = cpu;
    measures->seconds = trial->limits.cpu_time ? cpu : wall;
}

static RunStatus failure_status(const GError *failure)
{
    static const RunStatus STATUSES[] = {
        [METHOD_ERROR_WRONG] = RUN_WRONG,           [METHOD_ERROR_TIMEOUT] = RUN_TIMEOUT,
        [METHOD_ERROR_CRASHED] = RUN_CRASHED,       [METHOD_ERROR_MEMORY] = RUN_MEMORY,
        [METHOD_ERROR_UNREADABLE] = RUN_UNREADABLE,
    };
    return failure->domain == METHOD_ERROR ? STATUSES[failure->code] : RUN_FAILED;
}

static void grade_answer(Harness *harness, const Attempt *attempt)
{
    const ProblemKind *problem = harness->cell->family->problem;
    const SearchResult *result = search_result(harness->search);
    Measures *measures = &harness->record.measures;
    bool spent = !search_allowance(harness->search, 1) ||
                 (harness->plan->seconds > 0 && measures->seconds >= harness->plan->seconds);
    measures->status = spent ? RUN_BUDGET : RUN_WRONG;
    if (!result->answer)
        return;
    GError *failure = NULL;
    if (!(harness->machine = problem->render(result->answer, &failure))) {
        g_clear_error(&harness->failure);
        harness->failure = failure;
        return;
    }
    harness->record.machine = harness->machine->str;
    measures->states = result->states;
    measures->errors = result->errors;
    problem->grade(harness->instance, result->answer, &measures->grades);
    if (measures->grades.solved)
        measures->solved_at = timeline_first(attempt, harness->facts.most_solved_states);
    /* A compact answer has more than m states only by its sink. */
    uint32_t m = harness->cell->family->source.facts.states;
    if (measures->grades.compact == 1)
        measures->compact_at = timeline_first(attempt, m ? MAX(m, result->states) : NONE);
    /* A suspension is taken off an outside program's time only at its end. */
    measures->solved_at.seconds = MIN(measures->solved_at.seconds, measures->seconds);
    measures->compact_at.seconds = MIN(measures->compact_at.seconds, measures->seconds);
    const SearchLimits *limits = search_limits(harness->search);
    bool reached_goal = result->states <= MAX(limits->goal_states, result->lower_bound);
    if (result->errors <= limits->tolerated_errors && (reached_goal || !spent))
        measures->status = RUN_OK;
}

const RunRecord *harness_run(Harness *harness, const Job *job, const atomic_int *signal, Vitals *vitals)
{
    drop_run(harness);
    RunRecord *record = &harness->record;
    *record = run_record_blank(harness->plan, job, &harness->facts);
    Trial trial = trial_of(harness->plan, job, signal);
    Attempt attempt = {0};
    trial.limits.pulse = &vitals->evaluations;
    vitals->learning = true;
    learn_timed(harness, &trial, &attempt);
    vitals->learning = false;
    if ((harness->search = attempt.search)) {
        const SearchResult *result = search_result(harness->search);
        record->measures.evaluations = attempt.earlier_evaluations + result->evaluations;
        record->measures.lower_bound = result->lower_bound ? (int64_t)result->lower_bound : NOT_APPLICABLE;
        record->measures.rounds = attempt.rounds ? (int64_t)attempt.rounds : NOT_APPLICABLE;
        record->output = result->output;
    }
    if (!harness->failure || failure_status(harness->failure) == RUN_WRONG)
        grade_answer(harness, &attempt);
    if (harness->search) {
        harness->progress = timeline_new(&attempt, &record->measures);
        record->progress = (const Progress *)harness->progress->data;
        record->progress_points = harness->progress->len;
    }
    if (harness->failure) {
        record->message = harness->failure->message;
        if (failure_status(harness->failure) != RUN_WRONG)
            run_record_fail(harness->plan, failure_status(harness->failure), record->measures.seconds,
                            record);
    }
    return record;
}
