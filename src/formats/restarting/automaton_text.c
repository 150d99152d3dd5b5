#include "formats/restarting/automaton_text.h"

#include "base/error.h"
#include "formats/restarting/language_file.h"
#include "formats/restarting/plain_words.h"

static Match recognise(const Text *text)
{
    return language_file_recognise(text, FILE_AUTOMATON);
}

static bool read_state(const LanguageFile *file, const Token *token, uint32_t *state, GError **error)
{
    uint32_t symbol = GPOINTER_TO_UINT(g_hash_table_lookup(file->numbers, token->text));
    *state = symbol - FIRST_VARIABLE;
    return symbol ||
           fail(error, "the state '%s' has neither an instruction nor a 'default:' line", token->text);
}

static bool read_window(LanguageFile *file, Tokens tokens, Window *window, GError **error)
{
    if (!spelling_read(&file->spelling, tokens, file->symbols, error))
        return false;
    if (file->symbols->len > MAX_LOOKAHEAD + 1)
        return fail(error, "a window has at most %d symbols", MAX_LOOKAHEAD + 1);
    for (uint32_t i = file->symbols->len; i--;)
        *window = *window << 8 | g_array_index(file->symbols, uint32_t, i);
    return true;
}

static bool read_action(LanguageFile *file, Tokens tokens, Instruction *instruction, GError **error)
{
    if (tokens.count == 2 && token_is(tokens.first, "move"))
        return read_state(file, tokens.first + 1, &instruction->action, error);
    if (tokens.count && token_is(tokens.first, "restart")) {
        instruction->action = ACTION_RESTART;
        return read_window(file, (Tokens){tokens.first + 1, tokens.count - 1}, &instruction->replacement,
                           error);
    }
    if (tokens.count != 1 || !(token_is(tokens.first, "accept") || token_is(tokens.first, "reject")))
        return fail(error, "expected 'move STATE', 'restart SYMBOLS', 'accept' or 'reject' after '->'");
    instruction->action = token_is(tokens.first, "accept") ? ACTION_ACCEPT : ACTION_REJECT;
    return true;
}

static bool set_default(RestartingAutomaton *automaton, Instruction instruction, GError **error)
{
    if (instruction.action == ACTION_RESTART)
        return fail(error, "a default cannot restart");
    if (automaton->defaults[instruction.state] != NONE)
        return fail(error, "the state '%s' already has a default", automaton->names[instruction.state]);
    automaton->defaults[instruction.state] = instruction.action;
    return true;
}

static bool read_rule(LanguageFile *file, const Statement *rule, GError **error)
{
    RestartingAutomaton *automaton = file->language->automaton;
    Tokens right = rule->tokens, left;
    tokens_split(&right, TOKEN_ARROW, &left);
    if (rule->key ? left.count != 1 : left.count < 2)
        return fail(error, "expected 'STATE WINDOW -> ACTION' or 'default: STATE -> ACTION'");
    Instruction instruction = {0};
    if (!read_state(file, left.first, &instruction.state, error) ||
        !read_window(file, (Tokens){left.first + 1, left.count - 1}, &instruction.window, error) ||
        !read_action(file, right, &instruction, error))
        return false;
    if (rule->key)
        return set_default(automaton, instruction, error);
    const char *fault = instruction_fault(&instruction, automaton->lookahead);
    if (fault)
        return fail(error, "%s", fault);
    if (automaton->count == MAX_INSTRUCTIONS)
        return fail(error, "more instructions than the limit of %d", MAX_INSTRUCTIONS);
    restarting_add(automaton, instruction);
    return true;
}

static bool read_automaton(Text *text, G_GNUC_UNUSED const ReadOptions *options, Document *document,
                           GError **error)
{
    g_auto(LanguageFile) file = {0};
    if (!language_file_read(&file, FILE_AUTOMATON, text, document, error))
        return false;
    if (file.heads->len + HALTING_STATES > MAX_RESTARTING_STATES)
        return fail_at(error, document->name, 0, "more states than the limit of %d", MAX_RESTARTING_STATES);
    RestartingAutomaton *automaton = file.language->automaton =
        restarting_new(file.spelling.alphabet, file.language->requirements->bounds.lookahead);
    automaton->step_limit = file.steps;
    automaton->names = g_new0(char *, file.heads->len + 1);
    for (uint32_t state = 0; state < file.heads->len; state++) {
        if (state)
            restarting_add_state(automaton);
        automaton->names[state] = g_strdup(file.heads->pdata[state]);
        automaton->defaults[state] = NONE;
    }
    if (!language_file_read_rules(&file, read_rule, text, document->name, error))
        return false;
    for (uint32_t state = 0; state < automaton->states; state++)
        if (automaton->defaults[state] == NONE)
            automaton->defaults[state] = state;
    restarting_sort(automaton);
    return true;
}

void append_state(GString *out, const RestartingAutomaton *automaton, uint32_t state)
{
    if (automaton->names)
        append_token(out, automaton->names[state]);
    else
        append_number(g_string_append_c(out, 'q'), state);
}

static void append_action(GString *out, const RestartingAutomaton *automaton, uint32_t action)
{
    static const char *const names[] = {" -> accept", " -> reject", " -> restart "};
    if (action >= ACTION_ACCEPT)
        g_string_append(out, names[action - ACTION_ACCEPT]);
    else
        append_state(g_string_append(out, " -> move "), automaton, action);
}

void append_instruction(GString *out, const RestartingAutomaton *automaton, const Spelling *spelling,
                        const Instruction *instruction)
{
    append_state(out, automaton, instruction->state);
    spelling_write_window(spelling, instruction->window, g_string_append_c(out, ' '));
    append_action(out, automaton, instruction->action);
    if (instruction->action == ACTION_RESTART)
        spelling_write_window(spelling, instruction->replacement, out);
}

void append_default(GString *out, const RestartingAutomaton *automaton, uint32_t state)
{
    append_state(g_string_append(out, "default: "), automaton, state);
    append_action(out, automaton, automaton->defaults[state]);
}

static void write_rules(const RestartingAutomaton *automaton, GString *out)
{
    g_autoptr(RestartingAutomaton) sorted = restarting_copy(automaton);
    restarting_sort(sorted);
    Spelling spelling = spelling_of(automaton->alphabet);
    for (uint32_t state = 0, i = 0; state < automaton->states; state++) {
        for (; i < sorted->count && sorted->instructions[i].state == state; i++)
            append_instruction(g_string_append_c(out, '\n'), automaton, &spelling, &sorted->instructions[i]);
        append_default(g_string_append_c(out, '\n'), automaton, state);
        g_string_append_c(out, '\n');
    }
}

static bool write_automaton(const Document *document, GString *out, GError **error)
{
    g_autoptr(Language) converted = NULL;
    if (document->machine && !(converted = document_to_language(document, error)))
        return false;
    const Language *language = converted ? converted : document->language;
    if (!language || !language->automaton)
        return fail(error, "only a restarting automaton or a DFA can be written as a restarting automaton; "
                           "'bench infer --method restarting' learns one from words");
    language_file_write_settings(language, language->automaton->alphabet, out);
    write_rules(language->automaton, out);
    language_file_write_requirements(language->requirements, out);
    return true;
}

const Format restarting_format = {"restarting", "restarting ra", recognise, read_automaton, write_automaton};
