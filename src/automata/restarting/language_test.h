#pragma once

#include "automata/restarting/examples.h"

/* Tests whether an automaton has learned a language: on every word up to the language's test length, and on
 * fresh longer words, half of them members and half near misses. That is evidence, not proof.
 *
 * It also gives the examples and counterexamples to learn from, so that it can keep the fresh words out. */
typedef struct LanguageTest LanguageTest;

/* All distinct. Where a thin language runs out of members, near misses take their place, then random words.
 */
enum { FRESH_WORDS = 10000 };

/* Borrows the language, which must be defined. Fails if a fixed requirement contradicts it. */
LanguageTest *language_test_new(const Language *language, uint64_t seed, const char *file, GError **error);
void language_test_free(LanguageTest *test);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LanguageTest, language_test_free)

/* Fails where `language_test_new` would, without drawing words. */
bool language_test_check(const Language *language, const char *file, GError **error);

const Requirements *language_test_fresh_words(const LanguageTest *test);

/* The language's bounds and fixed requirements, and up to `count` drawn examples, sorted. */
Requirements *language_test_examples(LanguageTest *test, uint32_t count, uint32_t longest, Random *random);

/* Lets a long hunt for words be called off. */
typedef struct {
    bool (*is_over)(const void *context); /* optional */
    const void *context;
} Deadline;

/* Appends the shortest words that the automaton misjudges, at most `most`, and returns how many. They come
 * from the listed words, then from a set of longer ones that shares none with the fresh words. */
uint32_t language_test_counterexamples(const LanguageTest *test, const RestartingAutomaton *automaton,
                                       uint32_t most, Deadline deadline, Requirements *out);

/* Appends a word that the automaton misjudges, a shortest one if it is listed, and returns whether there is
 * one. It may be a fresh word, so it is for showing, never for learning. */
bool language_test_witness(const LanguageTest *test, const RestartingAutomaton *automaton, Requirements *out);

typedef struct {
    bool passed;
    double accuracy; /* on the fresh words, with members and others weighing half each */
} TestResult;

TestResult language_test_run(const LanguageTest *test, const RestartingAutomaton *automaton);
/* The accuracy of accepting everything or rejecting everything. */
double language_test_baseline(const LanguageTest *test);
