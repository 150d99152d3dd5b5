#include "formats/restarting/statement.h"

#include "formats/traces.h"

#include <string.h>

static size_t blank_length(const char *at)
{
    static const char no_break_space[] = "\xc2\xa0";
    return *at == ' ' || *at == '\t' ? 1 : at[0] == no_break_space[0] && at[1] == no_break_space[1] ? 2 : 0;
}

static const char *skip_blanks(const char *at)
{
    while (blank_length(at))
        at += blank_length(at);
    return at;
}

static size_t separator_length(const char *at)
{
    static const char *const separators[] = {"|", "->", "=>", "::=", "→", "⇒"};
    if (g_ascii_isalnum(*at))
        return 0;
    for (size_t i = 0; i < G_N_ELEMENTS(separators); i++)
        if (*at == *separators[i] && strncmp(at, separators[i], strlen(separators[i])) == 0)
            return strlen(separators[i]);
    return 0;
}

static const char *read_key(Statement *statement, const char *at, char **out)
{
    size_t length = 0;
    while (g_ascii_isalpha(at[length]) || at[length] == '_')
        length++;
    const char *colon = skip_blanks(at + length);
    if (!length || *colon != ':' || separator_length(colon))
        return at;
    statement->key = *out;
    for (size_t i = 0; i < length; i++)
        *(*out)++ = g_ascii_tolower(at[i]);
    *(*out)++ = '\0';
    return colon + 1;
}

static const char *read_quoted(Statement *statement, const char *at, const char *end, char **out)
{
    for (at++; at < end && *at != '"'; at++) {
        bool escaped = *at == '\\' && at + 1 < end;
        at += escaped;
        *(*out)++ = !escaped ? *at : *at == 'n' ? '\n' : *at == 'r' ? '\r' : *at;
    }
    if (at == end)
        statement->fault = "a quotation mark is not closed";
    return at + (at < end);
}

static void read_line(Statement *statement, const char *at, const char *end)
{
    g_string_set_size(statement->text_store, 2 * (end - at) + 2);
    g_array_set_size(statement->token_store, 0);
    statement->key = statement->fault = NULL;
    char *out = statement->text_store->str;
    at = read_key(statement, skip_blanks(at), &out);
    while ((at = skip_blanks(at)) < end && *at != '#') {
        Token token = {TOKEN_BARE, out};
        size_t separator = separator_length(at);
        if (separator) {
            token.kind = *at == '|' ? TOKEN_BAR : TOKEN_ARROW;
            out = mempcpy(out, at, separator);
            at += separator;
        } else if (*at == '"') {
            token.kind = TOKEN_QUOTED;
            at = read_quoted(statement, at, end, &out);
        } else {
            while (at < end && *at != '"' && !blank_length(at) && !separator_length(at))
                *out++ = *at++;
        }
        *out++ = '\0';
        g_array_append_val(statement->token_store, token);
    }
    statement->tokens = (Tokens){(const Token *)statement->token_store->data, statement->token_store->len};
}

bool statement_next(Statement *statement)
{
    if (!statement->token_store) {
        statement->token_store = g_array_sized_new(false, false, sizeof(Token), 16);
        statement->text_store = g_string_new(NULL);
    }
    while (*statement->rest) {
        const char *start = statement->rest, *end = strchrnul(start, '\n');
        statement->rest = end + (*end == '\n');
        statement->line++;
        read_line(statement, start, end);
        if (statement->key || statement->tokens.count)
            return true;
    }
    return false;
}

void statement_clear(Statement *statement)
{
    if (!statement->token_store)
        return;
    g_array_unref(statement->token_store);
    g_string_free(statement->text_store, true);
}

bool tokens_split(Tokens *tokens, TokenKind separator, Tokens *before)
{
    *before = (Tokens){tokens->first, 0};
    while (before->count < tokens->count && tokens->first[before->count].kind != separator)
        before->count++;
    bool found = before->count < tokens->count;
    tokens->first += before->count + found;
    tokens->count -= before->count + found;
    return found;
}

bool token_is(const Token *token, const char *word)
{
    return token->kind == TOKEN_BARE && g_ascii_strcasecmp(token->text, word) == 0;
}

bool ends_in_comma(const char *name)
{
    return *name && g_str_has_suffix(name + 1, ",");
}

bool needs_quotes(const char *name)
{
    for (const char *at = name; *at; at = g_utf8_next_char(at))
        if (g_utf8_strchr(" \t\n\r\xc2\xa0\"#:>|→⇒^¢$ελ", -1, g_utf8_get_char(at)))
            return true;
    return !*name || ends_in_comma(name);
}

void append_token(GString *out, const char *name)
{
    if (needs_quotes(name))
        traces_append_quoted(out, name);
    else
        g_string_append(out, name);
}
