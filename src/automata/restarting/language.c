#include "automata/restarting/language.h"

enum { USUAL_TEST_LENGTH = 14 };

void language_free(Language *language)
{
    if (!language)
        return;
    grammar_free(language->grammar);
    restarting_free(language->automaton);
    requirements_free(language->requirements);
    g_free(language);
}

uint32_t language_test_length(const Language *language)
{
    uint32_t length = language->test_length ? language->test_length : USUAL_TEST_LENGTH;
    while (words_up_to(language->requirements->alphabet->size, length) > MAX_LISTED_WORDS)
        length--;
    return length;
}

Bounds language_bounds(const Language *language)
{
    Bounds bounds = language->requirements->bounds;
    const RestartingAutomaton *automaton = language->automaton;
    if (automaton && bounds.states == NONE)
        bounds.states = automaton->states + HALTING_STATES;
    if (automaton && bounds.lookahead == NONE)
        bounds.lookahead = automaton->lookahead;
    if (automaton && bounds.instructions == NONE)
        bounds.instructions = MAX(restarting_instructions(automaton), 1);
    return bounds;
}
