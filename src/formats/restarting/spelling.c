#include "formats/restarting/spelling.h"

#include "base/error.h"
#include "base/suggest.h"

Spelling spelling_of(const Alphabet *alphabet)
{
    Spelling spelling = {alphabet, .single_characters = true, .runs = true};
    for (uint32_t symbol = 0; symbol < alphabet->size; symbol++) {
        const char *name = alphabet->names[symbol];
        spelling.single_characters &= g_utf8_strlen(name, -1) == 1;
        spelling.runs &= spelling.single_characters && !needs_quotes(name);
    }
    return spelling;
}

bool token_is_empty_word(const Token *token)
{
    return !*token->text || token_is(token, "ε") || token_is(token, "λ");
}

static uint32_t find_symbol(const Spelling *spelling, const char *name, bool quoted)
{
    if (!quoted && (strcmp(name, "¢") == 0 || strcmp(name, "^") == 0))
        return LEFT_END;
    if (!quoted && strcmp(name, "$") == 0)
        return RIGHT_END;
    uint32_t symbol = alphabet_find(spelling->alphabet, name);
    if (symbol != NONE)
        return FIRST_LETTER + symbol;
    symbol = spelling->variables ? GPOINTER_TO_UINT(g_hash_table_lookup(spelling->variables, name)) : 0;
    return symbol ? symbol : NONE;
}

static bool fail_on_symbol(const Spelling *spelling, const char *name, GError **error)
{
    g_autofree char *hint = suggest_name(name, (const char *const *)spelling->alphabet->names);
    return fail(error, "'%s' is %s the alphabet%s", name,
                spelling->variables ? "neither a variable with a rule nor in" : "not in", hint);
}

static bool read_run(const Spelling *spelling, const char *run, GArray *symbols, GError **error)
{
    for (const char *at = run; *at; at = g_utf8_next_char(at)) {
        char character[8] = "";
        memcpy(character, at, g_utf8_next_char(at) - at);
        uint32_t symbol = find_symbol(spelling, character, false);
        if (symbol == NONE)
            return fail_on_symbol(spelling, spelling->variables ? run : character, error);
        g_array_append_val(symbols, symbol);
    }
    return true;
}

bool spelling_read(const Spelling *spelling, Tokens tokens, GArray *symbols, GError **error)
{
    g_array_set_size(symbols, 0);
    for (const Token *token = tokens.first; token < tokens.first + tokens.count; token++) {
        if (token->kind >= TOKEN_ARROW)
            return fail(error, "unexpected '%s'; put it in quotes if it is a symbol", token->text);
        if (token_is_empty_word(token))
            continue;
        uint32_t symbol = find_symbol(spelling, token->text, token->kind == TOKEN_QUOTED);
        if (symbol != NONE)
            g_array_append_val(symbols, symbol);
        else if (!spelling->single_characters || token->kind == TOKEN_QUOTED)
            return fail_on_symbol(spelling, token->text, error);
        else if (!read_run(spelling, token->text, symbols, error))
            return false;
    }
    return true;
}

bool spelling_read_word(const Spelling *spelling, Tokens tokens, GArray *symbols, GByteArray *letters,
                        Word *word, GError **error)
{
    if (!spelling_read(spelling, tokens, symbols, error))
        return false;
    if (tokens.count > 1 && tokens.count != symbols->len)
        return fail(error, "this looks like several words: give each its own line, or, if these are the "
                           "symbols of one word, list them after 'alphabet:'");
    g_byte_array_set_size(letters, symbols->len);
    for (uint32_t i = 0; i < symbols->len; i++)
        if ((letters->data[i] = g_array_index(symbols, uint32_t, i)) < FIRST_LETTER)
            return fail(error, "words are written without ¢, ^ and $; put one in quotes if it is a symbol");
    *word = (Word){letters->data, letters->len};
    return true;
}

void spelling_write(const Spelling *spelling, Word word, GString *out)
{
    if (!word.length)
        g_string_append(out, "\"\"");
    for (uint32_t i = 0; i < word.length; i++) {
        uint8_t letter = word.letters[i];
        if (i && !spelling->runs)
            g_string_append_c(out, ' ');
        if (letter < FIRST_LETTER)
            g_string_append(out, letter == LEFT_END ? "¢" : "$");
        else if (spelling->runs)
            g_string_append(out, spelling->alphabet->names[letter - FIRST_LETTER]);
        else
            append_token(out, spelling->alphabet->names[letter - FIRST_LETTER]);
    }
}

void spelling_write_window(const Spelling *spelling, Window window, GString *out)
{
    Window bytes = GUINT64_TO_LE(window);
    spelling_write(spelling, (Word){(const uint8_t *)&bytes, window_length(window)}, out);
}
