#include "base/error.h"
#include "formats/restarting/language_file.h"

static Match recognise(const Text *text)
{
    return language_file_recognise(text, FILE_GRAMMAR);
}

static bool read_rule(LanguageFile *file, const Statement *rule, GError **error)
{
    Tokens right = rule->tokens, left, alternative;
    tokens_split(&right, TOKEN_ARROW, &left);
    const char *name = left.first->text;
    if (left.count != 1 || left.first->kind == TOKEN_BAR || !*name)
        return fail(error, "a rule of a context-free grammar has one variable before '->'");
    if (alphabet_find(file->spelling.alphabet, name) != NONE)
        return fail(error, "'%s' is both a variable and a symbol of the alphabet", name);
    uint32_t variable = GPOINTER_TO_UINT(g_hash_table_lookup(file->numbers, name)) - FIRST_VARIABLE;
    for (bool more = true; more;) {
        more = tokens_split(&right, TOKEN_BAR, &alternative);
        if (!alternative.count)
            return fail(error, "an alternative is missing; the empty word is written \"\"");
        if (!spelling_read(&file->spelling, alternative, file->symbols, error))
            return false;
        const uint32_t *symbols = (const uint32_t *)file->symbols->data;
        for (uint32_t i = 0; i < file->symbols->len; i++)
            if (symbols[i] < FIRST_LETTER)
                return fail(error, "¢, ^ and $ mark the ends of a tape; put one in quotes if it is a symbol");
        grammar_add_rule(file->language->grammar, variable, symbols, file->symbols->len);
    }
    return true;
}

static bool read_grammar(Text *text, G_GNUC_UNUSED const ReadOptions *options, Document *document,
                         GError **error)
{
    g_auto(LanguageFile) file = {0};
    if (!language_file_read(&file, FILE_GRAMMAR, text, document, error))
        return false;
    Grammar *grammar = file.language->grammar = grammar_new(file.spelling.alphabet);
    for (uint32_t i = 0; i < file.heads->len; i++)
        g_ptr_array_add(grammar->variables, g_strdup(file.heads->pdata[i]));
    file.spelling.variables = file.numbers;
    if (!language_file_read_rules(&file, read_rule, text, document->name, error))
        return false;
    if (grammar_finish(grammar, error))
        return true;
    g_prefix_error(error, "%s: ", document->name);
    return false;
}

static void write_alternative(const Grammar *grammar, GrammarRule rule, GString *out)
{
    if (!rule.length)
        g_string_append(out, " \"\"");
    for (uint32_t i = 0; i < rule.length; i++) {
        uint32_t symbol = g_array_index(grammar->symbols, uint32_t, rule.start + i);
        append_token(g_string_append_c(out, ' '), symbol < FIRST_VARIABLE
                                                      ? grammar->alphabet->names[symbol - FIRST_LETTER]
                                                      : grammar->variables->pdata[symbol - FIRST_VARIABLE]);
    }
}

static bool write_grammar(const Document *document, GString *out, GError **error)
{
    const Grammar *grammar = document->language ? document->language->grammar : NULL;
    if (!grammar)
        return fail(error, "only a grammar can be written as a grammar");
    language_file_write_settings(document->language, grammar->alphabet, out);
    for (uint32_t variable = 0; variable < grammar->variables->len; variable++) {
        append_token(g_string_append_c(out, '\n'), grammar->variables->pdata[variable]);
        const char *separator = " ->";
        for (uint32_t r = 0; r < grammar->rules->len; r++) {
            GrammarRule rule = g_array_index(grammar->rules, GrammarRule, r);
            if (rule.variable == variable) {
                write_alternative(grammar, rule, g_string_append(out, separator));
                separator = " |";
            }
        }
    }
    g_string_append_c(out, '\n');
    language_file_write_requirements(document->language->requirements, out);
    return true;
}

const Format grammar_format = {"grammar", "grammar cfg", recognise, read_grammar, write_grammar};
