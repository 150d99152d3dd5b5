/* Mealy machines, Moore machines and DFAs, and samples of them that come without a target. */
#include "automata/circuit.h"
#include "automata/compare.h"
#include "automata/contradiction.h"
#include "automata/dfa.h"
#include "automata/draw_sample.h"
#include "automata/holdout.h"
#include "automata/minimise.h"
#include "automata/random_machine.h"
#include "automata/sample_order.h"
#include "automata/simulate.h"
#include "base/error.h"
#include "experiment/identity/digest.h"
#include "experiment/problems/problem.h"
#include "formats/dot/write.h"
#include "plan/keys.h"

typedef struct {
    const TargetSource *source;
    uint64_t seed;
    Machine *machine; /* minimal; NULL for a sample file */
    Sample *drawn_tests;
    const Sample *tests; /* or NULL */
    double baseline;
} Target;

typedef struct {
    const Target *target;
    Sample *own_sample, *own_tests;
    const Sample *sample, *tests;
    Machine
        *language; /* the target with a sink, where the sample shows that it rejects what it cannot follow */
    double noise;
    uint64_t tolerance;
} Instance;

static bool claims(const Document *document)
{
    return document->machine || document->sample;
}

static bool suits(const Method *method)
{
    return !method->learns_restarting;
}

static bool describe(const TargetSource *source, TargetFacts *facts, GError **error)
{
    const Sample *sample = source->document->sample;
    Kind kind = sample ? sample->kind : source->document->machine->kind;
    if (sample) {
        *facts = (TargetFacts){kind_name(kind),       0,    sample->inputs->size,
                               sample->outputs->size, true, digest_sample(sample)};
    } else {
        g_autoptr(Machine) minimal = machine_minimise(source->document->machine);
        *facts = (TargetFacts){kind_name(kind),        minimal->states, minimal->inputs->size,
                               minimal->outputs->size, false,           digest_machine(minimal)};
        facts->omits_inputs = circuit_is_wide(source->document->circuit);
    }
    if (sample && !sample_known_outputs(sample))
        return fail_at(error, source->document->name, 0, "has no outputs or labels to learn from");
    if (!source->test)
        return true;
    const Sample *tests = source->test->sample;
    if (!tests || tests->kind != kind)
        return fail_at(error, source->test->name, 0, "a test file must be a sample of kind %s",
                       kind_name(kind));
    facts->test_digest = digest_sample(tests);
    return sample_known_outputs(tests) ||
           fail_at(error, source->test->name, 0, "has no outputs or labels to test against");
}

static const char *usual_value(const TargetSource *source, const Settings *samples, const char *key)
{
    if (settings_choice(samples, "design") != DESIGN_RANDOM)
        return NULL;
    if (g_str_equal(key, "sequences"))
        return "20";
    return kind_named(source->facts.kind) == KIND_DFA ? NULL : "30";
}

static SampleShape shape_of(const TargetSource *source, const Settings *samples)
{
    return (SampleShape){
        .design = settings_choice(samples, "design"),
        .sequences = sequences_for(samples, source->facts.states),
        .length = settings_is_auto(samples, "length") ? NONE : settings_integer(samples, "length"),
        .structurally_complete = settings_boolean(samples, "structurally_complete"),
        .noise = settings_real(samples, "noise"),
        .sparsity = settings_real(samples, "sparsity"),
    };
}

static bool check(const TargetSource *source, const Settings *samples, GError **error)
{
    SampleShape shape = shape_of(source, samples);
    if (source->facts.brings_sample)
        return shape.noise > 0 ||
               contradiction_check(source->document->sample, source->document->name, error);
    Kind kind = kind_named(source->facts.kind);
    if (kind == KIND_MEALY && shape.design == DESIGN_RANDOM && !shape.length)
        return fail(error, "walks of length 0 show no output, so any machine would fit them");
    return draw_sample_check(kind, source->facts.inputs, &shape, error);
}

static bool may_not_draw(const TargetSource *source, const Settings *samples)
{
    /* No design has a lower limit on steps. */
    static const double SURELY_ALLOWED = 1e7;
    const TargetFacts *facts = &source->facts;
    SampleShape shape = shape_of(source, samples);
    double states = facts->states, transitions = states * facts->inputs, sequences = shape.sequences;
    if (facts->brings_sample)
        return sample_is_split(samples);
    if (source_generator(source) || shape.design == DESIGN_STAMINA)
        return true;
    if (shape.design != DESIGN_RANDOM)
        return transitions * states * (2 * states + (shape.length == NONE ? 0 : shape.length)) >
               SURELY_ALLOWED;
    /* With a sequence for each transition and state, whatever chance leaves out can be put in. */
    if (shape.structurally_complete && sequences < transitions + states)
        return true;
    /* A partial DFA may have too few words, and many words must be long. */
    return kind_named(facts->kind) == KIND_DFA &&
           (source->document || sequences * (facts->inputs < 2 ? sequences : 1) > SURELY_ALLOWED);
}

static void target_free(void *pointer)
{
    Target *target = pointer;
    g_clear_pointer(&target->machine, machine_free);
    g_clear_pointer(&target->drawn_tests, sample_free);
    g_free(target);
}

static double baseline_on(const Sample *tests)
{
    g_autoptr(Machine) one_state = simulate_one_state_machine(tests);
    return sample_known_sequences(tests) ? simulate_accuracy(one_state, tests) : NOT_APPLICABLE;
}

static void *target_new(const TargetSource *source, uint64_t seed, GError **error)
{
    const TargetFacts *facts = &source->facts;
    Random shape = {seed}, tests = {random_seed_from_text(seed, "tests")};
    Generator generator = source_generator(source) ? GENERATOR_FOREST_FIRE : GENERATOR_UNIFORM;
    Target target = {source, seed, .baseline = NOT_APPLICABLE};
    if (source->document && source->document->machine)
        target.machine = machine_minimise(source->document->machine);
    else if (!source->document &&
             !(target.machine = generator_draw(generator, kind_named(facts->kind), facts->states,
                                               facts->inputs, facts->outputs, &shape, error)))
        return NULL;
    if (source->test)
        target.tests = source->test->sample;
    else if (target.machine)
        target.tests = target.drawn_tests = draw_test_set(target.machine, &tests);
    if (target.tests)
        target.baseline = baseline_on(target.tests);
    return g_memdup2(&target, sizeof target);
}

static void instance_free(void *pointer)
{
    Instance *instance = pointer;
    g_clear_pointer(&instance->own_sample, sample_free);
    g_clear_pointer(&instance->own_tests, sample_free);
    g_clear_pointer(&instance->language, machine_free);
    g_free(instance);
}

/* The folds of one round share a stream, so that they part the file between them. */
static bool split_file(Instance *instance, const Sampling *sampling, uint64_t seed, GError **error)
{
    const Sample *whole = instance->target->source->document->sample;
    g_autofree uint32_t *order = sample_order(whole);
    g_autoptr(Sample) sorted = sample_select(whole, order, whole->sequences);
    uint32_t folds = settings_integer(sampling->settings, "folds"), position = sampling->number - 1;
    if (!folds)
        return holdout_split(sorted, REPEATS_COUNT_ONCE, settings_real(sampling->settings, "holdout"),
                             &(Random){seed}, &instance->own_sample, &instance->own_tests, error);
    Random round = {random_seed_from_number(instance->target->seed, position / folds)};
    return holdout_fold(sorted, folds, position % folds, &round, &instance->own_sample, &instance->own_tests,
                        error);
}

static void *instance_new(void *pointer, const Sampling *sampling, uint64_t seed, InstanceFacts *facts,
                          GError **error)
{
    const Target *target = pointer;
    SampleShape shape = shape_of(target->source, sampling->settings);
    Instance instance = {target, .tests = target->tests, .noise = shape.noise};
    if (target->machine
            ? !(instance.own_sample = draw_sample_with_tests(target->machine, &shape, &(Random){seed},
                                                             &instance.own_tests, error))
            : sample_is_split(sampling->settings) && !split_file(&instance, sampling, seed, error))
        return NULL;
    instance.sample = instance.own_sample ?: target->source->document->sample;
    double baseline = target->baseline;
    if (instance.own_tests && !target->source->test)
        baseline = baseline_on(instance.tests = instance.own_tests);
    else if (target->drawn_tests && target->drawn_tests->kind == KIND_DFA)
        instance.tests = instance.own_tests = test_set_unseen(target->tests, instance.sample);
    if (target->machine && shape.design == DESIGN_STAMINA)
        instance.language = dfa_with_sink(target->machine, target->machine->inputs);
    if (shape.noise > 0)
        instance.tolerance = search_tolerance(instance.sample, shape.noise);
    *facts = (InstanceFacts){
        .sequences = instance.sample->sequences,
        .baseline = baseline,
        .no_answer = instance.tests ? scores_of(NULL, instance.tests)
                                    : (Scores){NO_SCORE, NO_SCORE, NO_SCORE, NO_SCORE, NO_SCORE},
        .coverage = target->machine ? transition_coverage(target->machine, instance.sample) : NOT_APPLICABLE,
        .outputs = count_distinct_outputs(instance.sample),
        .most_solved_states = target->machine ? 2 * target->machine->states - 1 : NONE,
    };
    for (uint32_t s = 0; s < instance.sample->sequences; s++)
        facts->length = MAX(facts->length, sample_length(instance.sample, s));
    return g_memdup2(&instance, sizeof instance);
}

static bool learn(const void *pointer, const Trial *trial, Attempt *attempt, GError **error)
{
    const Instance *instance = pointer;
    SearchLimits limits = trial->limits;
    limits.tolerated_errors = instance->tolerance;
    Task task = {.sample = instance->sample,
                 .settings = trial->settings,
                 .max_states = limits.max_states,
                 .noise = instance->noise,
                 .seed = trial->seed,
                 .jobs = 1,
                 .folder = trial->folder};
    attempt->search = search_new(&limits);
    return trial->method->learn(&task, attempt->search, error);
}

static void grade(void *pointer, const void *answer, Grades *grades)
{
    const Instance *instance = pointer;
    const Machine *machine = answer, *target = instance->target->machine;
    bool consistent = simulate_errors(machine, instance->sample).wrong_outputs <= instance->tolerance;
    grades->solved = consistent && (!target || machine->states < 2 * target->states);
    g_autoptr(Sample) difference = target ? machine_distinguish(instance->language ?: target, machine) : NULL;
    if (target) {
        /* A sink that the target leaves out does not count against the answer. */
        g_autoptr(Machine) live =
            instance->language && machine->states == target->states + 1 && !machine_is_complete(target)
                ? dfa_without_sink(machine)
                : NULL;
        grades->compact = consistent && (live ?: machine)->states <= target->states;
        grades->equivalent = instance->target->source->facts.omits_inputs ? NOT_APPLICABLE : !difference;
    }
    if (!difference && instance->target->drawn_tests && machine->kind != KIND_DFA)
        grades->accuracy = grades->step_accuracy = 1;
    else if (instance->tests)
        *grades = grades_with_scores(*grades, scores_of(machine, instance->tests));
}

static GString *render(const void *answer, G_GNUC_UNUSED GError **error)
{
    GString *text = g_string_new(NULL);
    dot_write(answer, NULL, text);
    return text;
}

static void view(const void *pointer, InstanceView *view)
{
    const Instance *instance = pointer;
    view->target.machine = instance->target->machine;
    view->sample.sample = (Sample *)instance->sample;
    view->tests.sample = (Sample *)instance->tests;
}

const ProblemKind machines_problem = {
    .source = __FILE__,
    .claims = claims,
    .describe = describe,
    .suits = suits,
    .usual_value = usual_value,
    .check = check,
    .may_not_draw = may_not_draw,
    .target_new = target_new,
    .instance_new = instance_new,
    .target_free = target_free,
    .instance_free = instance_free,
    .learn = learn,
    .grade = grade,
    .render = render,
    .view = view,
};
