#include "formats/restarting/plain_words.h"

#include "base/error.h"

bool document_holds_requirements(const Document *document)
{
    return document->language && !language_is_defined(document->language);
}

Sample *requirements_document_words(const Document *document, GError **error)
{
    const Requirements *requirements = document->language->requirements;
    if (!requirements->of_kind[REQUIRE_PREFER] && !requirements->of_kind[REQUIRE_PROHIBIT])
        return requirements_to_sample(requirements);
    fail_at(error, document->name ? document->name : "the requirements", 0,
            "only words can be used here; 'prefer' and 'prohibit' lines would be lost");
    return NULL;
}

bool document_reduce_to_words(Document *document, GError **error)
{
    if (!document_holds_requirements(document))
        return true;
    document->sample = requirements_document_words(document, error);
    g_clear_pointer(&document->language, language_free);
    return document->sample;
}

static bool check_dfa(const Machine *dfa, const char *name, GError **error)
{
    if (dfa->kind != KIND_DFA)
        return fail_at(error, name, 0,
                       "restarting automata accept or reject words, as a DFA does; this is a %s machine",
                       kind_name(dfa->kind));
    return (dfa->inputs->size && dfa->inputs->size <= MAX_LETTERS &&
            dfa->states + HALTING_STATES <= MAX_RESTARTING_STATES &&
            machine_transitions(dfa) + dfa->states < MAX_INSTRUCTIONS) ||
           fail_at(error, name, 0,
                   "a restarting automaton has 1 to %d symbols, and at most %d states and %d instructions",
                   MAX_LETTERS, MAX_RESTARTING_STATES, MAX_INSTRUCTIONS);
}

Language *document_to_language(const Document *document, GError **error)
{
    const char *name = document->name ? document->name : document->sample ? "the sample" : "the machine";
    Language language = {0};
    if (document->sample) {
        language.requirements = requirements_from_sample(document->sample, name, error);
    } else if (check_dfa(document->machine, name, error)) {
        language.automaton = restarting_from_dfa(document->machine, true);
        language.requirements = requirements_new(language.automaton->alphabet);
    }
    return language.requirements ? g_memdup2(&language, sizeof language) : NULL;
}

bool document_turn_into_language(Document *document, GError **error)
{
    if (!document->language && !(document->language = document_to_language(document, error)))
        return false;
    g_clear_pointer(&document->sample, sample_free);
    g_clear_pointer(&document->machine, machine_free);
    return true;
}
