#include "cli/commands/info_language.h"

#include "automata/restarting/language.h"
#include "formats/format.h"
#include "formats/restarting/statement.h"

static void describe_automaton(Document *document, const RestartingAutomaton *automaton)
{
    g_autoptr(RestartingAutomaton) reachable = restarting_copy(automaton);
    restarting_trim(reachable);
    document_note(document, "kind: restarting");
    document_note(document, "model: %s", restarting_rewrites(automaton) ? "RW" : "R");
    document_note(document, "deterministic: %s", restarting_is_deterministic(automaton) ? "yes" : "no");
    document_note(document, "states: %u", automaton->states + HALTING_STATES);
    document_note(document, "reachable: %u", reachable->states + HALTING_STATES);
    document_note(document, "lookahead: %u", automaton->lookahead);
    document_note(document, "instructions: %u", restarting_instructions(automaton));
    document_note(document, "changed_defaults: %u", restarting_changed_defaults(automaton));
    document_note(document, "outputs: 2");
}

static void describe_requirements(Document *document, Requirements *requirements)
{
    document_note(document, "sequences: %u", requirements->count);
    document_note(document, "positives: %u", requirements->of_kind[REQUIRE_ACCEPT]);
    document_note(document, "negatives: %u", requirements->of_kind[REQUIRE_REJECT]);
    document_note(document, "preferred: %u", requirements->of_kind[REQUIRE_PREFER]);
    document_note(document, "prohibited: %u", requirements->of_kind[REQUIRE_PROHIBIT]);
    g_autoptr(GError) contradiction = NULL;
    document_note(document, "consistent: %s",
                  requirements_sort(requirements, document->name, &contradiction) ? "yes" : "no");
    if (contradiction)
        document_note(document, "contradiction: %s", contradiction->message);
}

static void describe_bound(Document *document, const char *key, uint32_t bound)
{
    if (bound != NONE)
        document_note(document, "max_%s: %u", key, bound);
}

void info_language(Document *document)
{
    const Language *language = document->language;
    if (language->automaton)
        describe_automaton(document, language->automaton);
    else
        document_note(document, "kind: %s", language->grammar ? "grammar" : "requirements");
    if (language->grammar) {
        document_note(document, "variables: %u", language->grammar->variables->len);
        document_note(document, "rules: %u", language->grammar->rules->len);
    }
    const Alphabet *alphabet = language->requirements->alphabet;
    g_autoptr(GString) symbols = g_string_new(NULL);
    for (uint32_t symbol = 0; symbol < alphabet->size; symbol++)
        append_token(g_string_append_c(symbols, ' '), alphabet->names[symbol]);
    document_note(document, "inputs: %u", alphabet->size);
    document_note(document, "input_symbols:%s", symbols->str);
    Bounds bounds = language_bounds(language);
    describe_bound(document, "states", bounds.states);
    describe_bound(document, "lookahead", bounds.lookahead);
    describe_bound(document, "instructions", bounds.instructions);
    if (language_is_defined(language))
        document_note(document, "test_length: %u", language_test_length(language));
    if (!language_is_defined(language) || language->requirements->count)
        describe_requirements(document, language->requirements);
}
