/* Restarting automata: for languages that a grammar or an automaton defines, and for requirements alone. */
#include "automata/draw_sample.h"
#include "base/error.h"
#include "experiment/problems/feedback.h"
#include "formats/restarting/plain_words.h"
#include "plan/keys.h"

typedef struct {
    const Document *document;
    LanguageTest *test;   /* NULL for requirements alone */
    Requirements *unseen; /* their test file's, or NULL */
} Target;

typedef struct {
    const Target *target;
    Language examples;
} Instance;

static bool claims_language(const Document *document)
{
    return document->language && language_is_defined(document->language);
}

static bool suits(const Method *method)
{
    return method->learns_restarting;
}

static bool digest_of(const Document *document, uint64_t *digest, GError **error)
{
    g_autoptr(GString) text = document_render(document, NULL, error);
    if (text)
        *digest = random_seed_from_text(0, text->str);
    return text;
}

static bool describe(const TargetSource *source, TargetFacts *facts, GError **error)
{
    const Language *language = source->document->language;
    bool defined = language_is_defined(language);
    if (source->test && defined)
        return fail_at(error, source->test->name, 0, "a language brings its own test, and takes no file");
    if (source->test &&
        (!document_holds_requirements(source->test) || !source->test->language->requirements->count))
        return fail_at(error, source->test->name, 0, "has no labelled words to test against");
    if (!defined && !language->requirements->count)
        return fail_at(error, source->document->name, 0, "has no requirements to learn from");
    if (!requirements_sort(language->requirements, source->document->name, error) ||
        (defined && !language_test_check(language, source->document->name, error)))
        return false;
    uint32_t states = language_bounds(language).states;
    *facts = (TargetFacts){"restarting", defined && states != NONE ? states : 0,
                           language->requirements->alphabet->size, 2, !defined};
    return digest_of(source->document, &facts->digest, error) &&
           (!source->test || digest_of(source->test, &facts->test_digest, error));
}

static const char *usual_value(G_GNUC_UNUSED const TargetSource *source,
                               G_GNUC_UNUSED const Settings *samples, const char *key)
{
    return g_str_equal(key, "sequences") ? "40" : "12";
}

static bool check(G_GNUC_UNUSED const TargetSource *source, const Settings *samples, GError **error)
{
    if (settings_choice(samples, "design") != DESIGN_RANDOM || settings_real(samples, "noise") > 0 ||
        settings_boolean(samples, "structurally_complete"))
        return fail(error, "examples of a language take 'sequences' and 'length' only");
    if (sequences_are_relative(samples))
        return fail(error, "a language takes a plain number of 'sequences'");
    return example_shape_check(sequences_for(samples, 0), settings_integer(samples, "length"), error);
}

static void *target_new(const TargetSource *source, uint64_t seed, GError **error)
{
    Target target = {source->document};
    if (claims_language(target.document) &&
        !(target.test = language_test_new(target.document->language, seed, target.document->name, error)))
        return NULL;
    if (source->test)
        target.unseen = requirements_translate(source->test->language->requirements,
                                               target.document->language->requirements->alphabet);
    return g_memdup2(&target, sizeof target);
}

static void target_free(void *pointer)
{
    Target *target = pointer;
    language_test_free(target->test);
    requirements_free(target->unseen);
    g_free(target);
}

static void *instance_new(void *pointer, const Sampling *sampling, uint64_t seed, InstanceFacts *facts,
                          G_GNUC_UNUSED GError **error)
{
    const Target *target = pointer;
    const Settings *samples = sampling->settings;
    const Requirements *fixed = target->document->language->requirements;
    Requirements *examples =
        target->test ? language_test_examples(target->test, sequences_for(samples, 0),
                                              settings_integer(samples, "length"), &(Random){seed})
                     : requirements_translate(fixed, fixed->alphabet);
    double baseline = target->test     ? language_test_baseline(target->test)
                      : target->unseen ? requirements_baseline(target->unseen)
                                       : NOT_APPLICABLE;
    *facts = (InstanceFacts){
        examples->count,
        requirements_longest(examples),
        baseline,
        {target->test || target->unseen ? 0 : NO_SCORE, NO_SCORE, NO_SCORE, NO_SCORE, NO_SCORE},
        .coverage = NOT_APPLICABLE,
        .outputs = NOT_APPLICABLE,
        .most_solved_states = NONE};
    Instance instance = {target, {.requirements = examples}};
    return g_memdup2(&instance, sizeof instance);
}

static void instance_free(void *pointer)
{
    Instance *instance = pointer;
    requirements_free(instance->examples.requirements);
    g_free(instance);
}

static bool learn(const void *pointer, const Trial *trial, Attempt *attempt, GError **error)
{
    const Instance *instance = pointer;
    const Requirements *examples = instance->examples.requirements;
    Bounds bounds = trial->unbounded ? NO_BOUNDS : examples->bounds;
    bounds.states = MIN(bounds.states, trial->limits.max_states ?: NONE);
    if (bounds.states <= HALTING_STATES)
        return fail(error,
                    "max_states: a restarting automaton has at least 3 states, the two halting ones counted");
    return feedback_learn(instance->target->test, examples, bounds, trial, attempt, error);
}

static void grade(void *pointer, const void *found, Grades *grades)
{
    const Instance *instance = pointer;
    const LanguageAnswer *answer = found;
    grades->solved = !requirements_unmet(answer->requirements, answer->automaton);
    if (instance->target->unseen)
        grades->accuracy = requirements_accuracy(instance->target->unseen, answer->automaton);
    if (!instance->target->test)
        return;
    TestResult result = language_test_run(instance->target->test, answer->automaton);
    grades->compact =
        grades->solved && bounds_admit(instance->examples.requirements->bounds, answer->automaton);
    grades->equivalent = result.passed;
    grades->accuracy = result.accuracy;
}

static GString *render(const void *found, GError **error)
{
    const LanguageAnswer *answer = found;
    return document_render(&(Document){.language = &(Language){.automaton = answer->automaton}}, NULL, error);
}

static void view(const void *pointer, InstanceView *view)
{
    const Instance *instance = pointer;
    view->target.language = instance->target->test ? instance->target->document->language : NULL;
    view->sample.language = (Language *)&instance->examples;
}

#define RESTARTING_PROBLEM                                                                    \
    .source = __FILE__, .describe = describe, .suits = suits, .target_new = target_new,       \
    .instance_new = instance_new, .target_free = target_free, .instance_free = instance_free, \
    .learn = learn, .grade = grade, .render = render, .view = view

const ProblemKind languages_problem = {RESTARTING_PROBLEM, .claims = claims_language,
                                       .usual_value = usual_value, .check = check, .gives_feedback = true};
const ProblemKind requirements_problem = {RESTARTING_PROBLEM, .claims = document_holds_requirements};
