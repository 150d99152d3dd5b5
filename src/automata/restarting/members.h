#pragma once

#include "automata/restarting/derivations.h"
#include "automata/restarting/language.h"

/* Tells and draws the words of a language, whether a grammar or an automaton defines it. Words have at most
 * LONGEST_WORD letters. */
typedef struct Members Members;

enum { LONGEST_WORD = LONGEST_DERIVED_WORD };

/* Borrows the language, and lists its words of at most `listed_length` letters. Fails if those are too many,
 * or if an automaton leaves one undecided. */
Members *members_new(const Language *language, uint32_t listed_length, GError **error);
void members_free(Members *members);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Members, members_free)

const Alphabet *members_alphabet(const Members *members);
/* Of the words worth drawing: LONGEST_WORD, unless those are too costly for an automaton to judge. */
uint32_t members_longest(const Members *members);

Verdict members_judge(Members *members, Word word);

/* Calls `visit` with each listed word as a requirement, shortest first, for as long as it returns true. */
void members_visit_listed(const Members *members, bool (*visit)(const Requirement *labelled, void *context),
                          void *context);

/* Draws a length from `shortest` to `longest` at which there are members, then one of them, into the
 * LONGEST_WORD bytes at `letters`. Its length is NONE if there is no such member. */
Word members_draw(const Members *members, uint32_t shortest, uint32_t longest, Random *random,
                  uint8_t *letters);
