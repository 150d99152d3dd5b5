#pragma once

#include "automata/restarting/grammar.h"
#include "automata/restarting/requirements.h"

/* What a file says about a language. With a grammar or an automaton (never both) it can be a target, and its
 * requirements are the fixed ones. All parts share one alphabet. */
typedef struct Language {
    Grammar *grammar;
    RestartingAutomaton *automaton;
    Requirements *requirements; /* with the bounds; never NULL in a language that was read */
    uint32_t test_length;       /* all words up to it are tested; 0 picks the default */
} Language;

/* No test, and no listing of all words, takes more. */
enum { MAX_LISTED_WORDS = 1 << 24, MAX_TEST_LENGTH = 50 };

void language_free(Language *language);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Language, language_free)

static inline bool language_is_defined(const Language *language)
{
    return language->grammar || language->automaton;
}

/* The default is 14, or less if the words would be too many. */
uint32_t language_test_length(const Language *language);

/* The stated bounds. An automaton's own sizes stand in for those that its file leaves out. */
Bounds language_bounds(const Language *language);
