#pragma once

#include "automata/restarting/grammar.h"
#include "automata/restarting/window.h"
#include "formats/restarting/statement.h"

/* How words are written: symbols between blanks, or run together when each is one character. */
typedef struct {
    const Alphabet *alphabet;
    GHashTable *variables;  /* optional: a grammar's names, each to its symbol */
    bool single_characters; /* so runs can be read */
    bool runs;              /* and none needs quotes, so runs are written */
} Spelling;

Spelling spelling_of(const Alphabet *alphabet);

/* Whether the token is "", ε or λ. */
bool token_is_empty_word(const Token *token);

/* Replaces the uint32_t `symbols` with those that the tokens name: letters, sentinels and variables. */
bool spelling_read(const Spelling *spelling, Tokens tokens, GArray *symbols, GError **error);

/* The same for one word of letters alone, which lives in `letters`. */
bool spelling_read_word(const Spelling *spelling, Tokens tokens, GArray *symbols, GByteArray *letters,
                        Word *word, GError **error);

/* Letters and sentinels; "" for none. */
void spelling_write(const Spelling *spelling, Word word, GString *out);
void spelling_write_window(const Spelling *spelling, Window window, GString *out);
