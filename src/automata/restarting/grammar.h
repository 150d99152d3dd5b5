#pragma once

#include "automata/restarting/words.h"

/* In a rule, a letter stands for itself and variable v is FIRST_VARIABLE + v. */
enum { FIRST_VARIABLE = 256 };

/* Larger grammars are refused: symbols in all rules, and rules of the normal form. */
enum { GRAMMAR_MAX_SYMBOLS = 1000, GRAMMAR_MAX_NORMAL_RULES = 4096 };

typedef struct {
    uint32_t variable;
    uint32_t start, length; /* its right side, in `symbols` */
} GrammarRule;

/* A rule of Chomsky's normal form: to two variables, or to the letter `first` when `second` is NONE. */
typedef struct {
    uint32_t variable, first, second;
} NormalRule;

/* A context-free grammar that starts with variable 0. */
typedef struct {
    Alphabet *alphabet;
    GPtrArray *variables; /* their names */
    GArray *rules, *symbols;

    /* The same language, in normal form. */
    bool derives_empty_word;
    uint32_t normal_variables;
    GArray *normal_rules; /* sorted by variable */
    uint32_t *first_rule; /* by variable, and one past the last */
} Grammar;

Grammar *grammar_new(const Alphabet *alphabet);
void grammar_free(Grammar *grammar);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grammar, grammar_free)

void grammar_add_rule(Grammar *grammar, uint32_t variable, const uint32_t *symbols, uint32_t length);

/* Makes the normal form, once all rules are added. Fails on a grammar that is too large or derives no word.
 */
bool grammar_finish(Grammar *grammar, GError **error);
