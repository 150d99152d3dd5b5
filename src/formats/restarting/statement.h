#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* The lines that automata, grammars and requirements are written in: an optional `key:`, then tokens. */

typedef enum { TOKEN_BARE, TOKEN_QUOTED, TOKEN_ARROW, TOKEN_BAR } TokenKind;

typedef struct {
    TokenKind kind;
    const char *text; /* without quotes */
} Token;

typedef struct {
    const Token *first;
    uint32_t count;
} Tokens;

typedef struct {
    const char *rest; /* of the text; all that the caller sets before the first line */
    uint32_t line;
    const char *key; /* in lower case, or NULL */
    Tokens tokens;
    const char *fault; /* why the line cannot be read, or NULL */
    GArray *token_store;
    GString *text_store;
} Statement;

/* Goes on to the next line that is neither blank nor a comment. Returns false at the end. */
bool statement_next(Statement *statement);
void statement_clear(Statement *statement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Statement, statement_clear)

/* Moves the tokens before the first `separator` to `before`, and leaves those after it. Without one, it moves
 * them all and returns false. */
bool tokens_split(Tokens *tokens, TokenKind separator, Tokens *before);

/* Whether the token is this word, unquoted, in any letter case. */
bool token_is(const Token *token, const char *word);

/* After other characters, as in a list that was typed with commas. */
bool ends_in_comma(const char *name);
/* Whether `name` must be quoted to be read back as one ordinary token. */
bool needs_quotes(const char *name);
void append_token(GString *out, const char *name);
