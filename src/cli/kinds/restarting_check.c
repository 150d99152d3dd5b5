#include "automata/restarting/language_test.h"
#include "base/error.h"
#include "cli/command.h"
#include "cli/kinds/restarting.h"
#include "formats/restarting/plain_words.h"
#include "formats/restarting/spelling.h"

#include <stdio.h>

static void print_failure(const char *name, const Spelling *spelling, Requirement requirement,
                          const char *cause)
{
    g_autoptr(GString) subject = g_string_new(NULL);
    spelling_write(spelling, requirement.word, subject);
    if (is_simplification(requirement.kind))
        spelling_write(spelling, requirement.result, g_string_append(subject, " -> "));
    printf("%s:%u: should %s %s, but %s\n", name, requirement.line, requirement_kind_name(requirement.kind),
           subject->str, cause);
}

static int check_requirements(const RestartingAutomaton *automaton, const Requirements *stated,
                              const char *name, GError **error)
{
    static const char *const causes[REQUIREMENT_KINDS] = {"accepts it", "rejects it", "one cycle can make it",
                                                          "no cycle makes it"};
    if (!stated->count) {
        fail_at(error, name, 0, "there are no labelled words to check; 'bench predict' supplies labels");
        return STATUS_BAD_INPUT;
    }
    g_autoptr(Requirements) requirements = requirements_translate(stated, automaton->alphabet);
    g_autoptr(Simulator) simulator = simulator_new();
    simulator_load(simulator, automaton);
    Spelling spelling = spelling_of(stated->alphabet);
    uint32_t errors = 0, undecided = 0;
    for (uint32_t i = 0; i < requirements->count; i++) {
        Requirement requirement = requirements_at(requirements, i);
        const char *cause = "a symbol is unknown to the automaton";
        if (!requirement_is_foreign(&requirement)) {
            Verdict verdict = requirement_verdict(simulator, &requirement);
            if (verdict == (Verdict)is_positive(requirement.kind))
                continue;
            undecided += verdict == VERDICT_UNDECIDED;
            cause =
                verdict == VERDICT_UNDECIDED ? "it is undecided within the limits" : causes[requirement.kind];
        }
        print_failure(name, &spelling, requirements_at(stated, i), cause);
        errors++;
    }
    printf("sequences: %u\nerrors: %u\n", requirements->count, errors);
    if (undecided)
        printf("undecided: %u\n", undecided);
    printf("accuracy: %.4f\n", 1 - (double)errors / requirements->count);
    return errors ? STATUS_NO : STATUS_DONE;
}

static bool same_symbols(const Alphabet *a, const Alphabet *b)
{
    bool same = a->size == b->size;
    for (uint32_t symbol = 0; same && symbol < a->size; symbol++)
        same = strcmp(a->names[symbol], b->names[symbol]) == 0;
    return same;
}

static void print_difference(const Document *first, const char *second, Requirement witness)
{
    static const char *const verdicts[] = {"rejects it", "accepts it", "leaves it undecided"};
    const RestartingAutomaton *automaton = first->language->automaton;
    Spelling spelling = spelling_of(automaton->alphabet);
    g_autoptr(GString) word = g_string_new(NULL);
    spelling_write(&spelling, witness.word, word);
    g_autoptr(Simulator) simulator = simulator_new();
    simulator_load(simulator, automaton);
    printf("equivalent: no\nlength: %u\ninput: %s\nfirst: %s %s\nsecond: %s %s\n", witness.word.length,
           word->str, first->name, verdicts[simulator_judge(simulator, witness.word)], second,
           verdicts[witness.kind]);
}

static int check_language(const Document *first, const Language *language, const char *name, GError **error)
{
    const RestartingAutomaton *automaton = first->language->automaton;
    if (!same_symbols(automaton->alphabet, language->requirements->alphabet)) {
        fail_at(error, name, 0, "its alphabet is not that of %s; give both the same symbols", first->name);
        return STATUS_BAD_INPUT;
    }
    g_autoptr(LanguageTest) test = language_test_new(language, 1, name, error);
    if (!test)
        return STATUS_BAD_INPUT;
    g_autoptr(Requirements) witnesses = requirements_new(automaton->alphabet);
    if (!language_test_witness(test, automaton, witnesses)) {
        printf("equivalent: yes\ntested: every word up to length %u, and %u drawn longer ones; this is no "
               "proof\n",
               language_test_length(language), language_test_fresh_words(test)->count);
        return STATUS_DONE;
    }
    print_difference(first, name, requirements_at(witnesses, 0));
    return STATUS_NO;
}

int check_restarting(const Document *automaton, Document *other, GError **error)
{
    if (!document_turn_into_language(other, error))
        return STATUS_BAD_INPUT;
    if (language_is_defined(other->language))
        return check_language(automaton, other->language, other->name, error);
    return check_requirements(automaton->language->automaton, other->language->requirements, other->name,
                              error);
}
