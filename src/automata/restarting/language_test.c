#include "automata/restarting/language_test.h"

#include "base/error.h"

/* Longer words for feedback: many just past the listed ones, where most wrong automata first fail. */
enum { LONGER_WORDS = 4000, JUST_LONGER = 12 };
/* An automaton that has failed by leaving a few words undecided gets fewer steps for the rest: still more
 * than any single computation takes. */
enum { UNDECIDED_AT_FULL_COST = 3, FEWER_STEPS = LONGEST_WORD * LONGEST_WORD };
enum { WORDS_BETWEEN_CLOCKS = 1024 };

struct LanguageTest {
    const Language *language;
    Members *members;
    Requirements *fresh, *longer;
    Lexicon fresh_words, fixed_words;
};

static bool check_fixed_requirements(Members *members, const Requirements *fixed, const char *file,
                                     GError **error)
{
    for (uint32_t i = 0; i < fixed->count; i++) {
        Requirement requirement = requirements_at(fixed, i);
        if (requirement.word.length > LONGEST_WORD)
            return fail_at(error, file, requirement.line, "a target's words can have %d symbols",
                           LONGEST_WORD);
        bool member = members_judge(members, requirement.word) == VERDICT_ACCEPT;
        if (!is_simplification(requirement.kind) && member != is_positive(requirement.kind))
            return fail_at(error, file, requirement.line, "says to %s a word that is %sin the language",
                           requirement_kind_name(requirement.kind), member ? "" : "not ");
        if (requirement.kind == REQUIRE_PREFER && !member &&
            members_judge(members, requirement.result) == VERDICT_ACCEPT)
            return fail_at(error, file, requirement.line,
                           "no automaton can simplify a word outside its language to one in it");
    }
    return true;
}

static Members *checked_members(const Language *language, const char *file, GError **error)
{
    g_autoptr(Members) members = members_new(language, language_test_length(language), error);
    if (!members)
        g_prefix_error(error, "%s: ", file);
    return members && check_fixed_requirements(members, language->requirements, file, error)
               ? g_steal_pointer(&members)
               : NULL;
}

bool language_test_check(const Language *language, const char *file, GError **error)
{
    g_autoptr(Members) members = checked_members(language, file, error);
    return members;
}

static void draw_long_words(LanguageTest *test, uint32_t shortest, Random *random)
{
    ExampleShape shape = {FRESH_WORDS / 2, FRESH_WORDS / 2, 0, shortest, LONGEST_WORD, &test->fixed_words};
    examples_draw(test->members, shape, random, &test->fresh_words, test->fresh);

    g_auto(Lexicon) drawn = {0};
    shape = (ExampleShape){LONGER_WORDS / 4, LONGER_WORDS / 2,       0,
                           shortest,         shortest + JUST_LONGER, .excluded = &test->fresh_words};
    examples_draw(test->members, shape, random, &drawn, test->longer);
    shape.members = shape.near_misses = LONGER_WORDS / 8;
    shape.longest = LONGEST_WORD;
    examples_draw(test->members, shape, random, &drawn, test->longer);
    requirements_sort(test->longer, NULL, NULL);
}

LanguageTest *language_test_new(const Language *language, uint64_t seed, const char *file, GError **error)
{
    g_autoptr(LanguageTest) test = g_new0(LanguageTest, 1);
    test->language = language;
    if (!(test->members = checked_members(language, file, error)))
        return NULL;
    for (uint32_t i = 0; i < language->requirements->count; i++)
        lexicon_add(&test->fixed_words, requirements_at(language->requirements, i).word);
    test->fresh = requirements_new(language->requirements->alphabet);
    test->longer = requirements_new(language->requirements->alphabet);
    draw_long_words(test, language_test_length(language) + 1, &(Random){seed});
    return g_steal_pointer(&test);
}

void language_test_free(LanguageTest *test)
{
    if (!test)
        return;
    members_free(test->members);
    requirements_free(test->fresh);
    requirements_free(test->longer);
    lexicon_clear(&test->fresh_words);
    lexicon_clear(&test->fixed_words);
    g_free(test);
}

const Requirements *language_test_fresh_words(const LanguageTest *test)
{
    return test->fresh;
}

Requirements *language_test_examples(LanguageTest *test, uint32_t count, uint32_t longest, Random *random)
{
    const Requirements *fixed = test->language->requirements;
    Requirements *examples = requirements_translate(fixed, fixed->alphabet);
    examples->bounds = language_bounds(test->language);
    ExampleShape shape = example_shape(count, longest);
    shape.excluded = &test->fresh_words;
    g_auto(Lexicon) drawn = {0};
    examples_draw(test->members, shape, random, &drawn, examples);
    requirements_sort(examples, NULL, NULL);
    return examples;
}

typedef struct {
    Simulator *simulator;
    Requirements *out; /* optional */
    uint32_t most;
    Deadline deadline;
    uint32_t found, tried;
} Hunt;

static bool is_over(const Hunt *hunt)
{
    return hunt->deadline.is_over && hunt->deadline.is_over(hunt->deadline.context);
}

static bool try_word(const Requirement *labelled, void *context)
{
    Hunt *hunt = context;
    if (++hunt->tried % WORDS_BETWEEN_CLOCKS == 0 && is_over(hunt))
        return false;
    if (requirement_met(hunt->simulator, labelled))
        return true;
    if (hunt->out)
        requirements_add(hunt->out, *labelled);
    return ++hunt->found < hunt->most;
}

static uint32_t hunt_errors(const LanguageTest *test, const RestartingAutomaton *automaton,
                            const Requirements *after_listed, uint32_t most, Deadline deadline,
                            Requirements *out)
{
    g_autoptr(Simulator) simulator = simulator_new();
    simulator_load(simulator, automaton);
    Hunt hunt = {simulator, out, most, deadline};
    members_visit_listed(test->members, try_word, &hunt);
    for (uint32_t i = 0; after_listed && i < after_listed->count && hunt.found < most && !is_over(&hunt);
         i++) {
        Requirement labelled = requirements_at(after_listed, i);
        try_word(&labelled, &hunt);
    }
    return hunt.found;
}

uint32_t language_test_counterexamples(const LanguageTest *test, const RestartingAutomaton *automaton,
                                       uint32_t most, Deadline deadline, Requirements *out)
{
    return hunt_errors(test, automaton, test->longer, most, deadline, out);
}

bool language_test_witness(const LanguageTest *test, const RestartingAutomaton *automaton, Requirements *out)
{
    return hunt_errors(test, automaton, test->fresh, 1, (Deadline){0}, out);
}

static uint32_t fresh_classes(const LanguageTest *test)
{
    return 1 + (test->fresh->of_kind[REQUIRE_ACCEPT] && test->fresh->of_kind[REQUIRE_REJECT]);
}

double language_test_baseline(const LanguageTest *test)
{
    return 1.0 / fresh_classes(test);
}

TestResult language_test_run(const LanguageTest *test, const RestartingAutomaton *automaton)
{
    g_autoptr(RestartingAutomaton) limited = restarting_copy(automaton);
    g_autoptr(Simulator) simulator = simulator_new();
    simulator_load(simulator, limited);
    uint32_t wrong[2] = {0}, undecided = 0;
    for (uint32_t i = 0; i < test->fresh->count; i++) {
        Requirement labelled = requirements_at(test->fresh, i);
        Verdict verdict = simulator_judge(simulator, labelled.word);
        wrong[labelled.kind] += verdict != (Verdict)labelled.kind;
        if (verdict == VERDICT_UNDECIDED && ++undecided == UNDECIDED_AT_FULL_COST && !limited->step_limit) {
            limited->step_limit = FEWER_STEPS;
            simulator_load(simulator, limited);
        }
    }
    double error = 0;
    for (size_t kind = 0; kind < G_N_ELEMENTS(wrong); kind++)
        error += wrong[kind] ? (double)wrong[kind] / test->fresh->of_kind[kind] / fresh_classes(test) : 0;
    return (TestResult){error == 0 && !hunt_errors(test, automaton, NULL, 1, (Deadline){0}, NULL), 1 - error};
}
