#include "formats/restarting/language_file.h"

#include "automata/interner.h"
#include "base/error.h"
#include "base/number.h"
#include "base/suggest.h"
#include "formats/traces.h"

/* The requirements come first, in the order of RequirementKind. */
static const char *const keys[] = {
    "reject",       "accept",      "prohibit", "prefer", "alphabet", "states", "lookahead",
    "instructions", "test_length", "start",    "steps",  "default",  NULL};
typedef enum {
    KEY_ALPHABET = REQUIREMENT_KINDS,
    KEY_STATES,
    KEY_LOOKAHEAD,
    KEY_INSTRUCTIONS,
    KEY_TEST_LENGTH,
    KEY_START,
    KEY_STEPS,
    KEY_DEFAULT,
    KEY_UNKNOWN,
    KEY_NONE,
} Key;

enum { RECOGNITION_LINES = 20 };

static Key key_of(const Statement *statement)
{
    Key key = 0;
    while (statement->key && keys[key] && strcmp(keys[key], statement->key) != 0)
        key++;
    return statement->key ? key : KEY_NONE;
}

/* The other keys are words that a title may begin with. */
static bool is_telltale(const Statement *statement)
{
    Key key = key_of(statement);
    return key <= KEY_ALPHABET || key == KEY_LOOKAHEAD;
}

Match language_file_recognise(const Text *text, LanguageFileKind kind)
{
    /* The symbols of a trace may hold colons and arrows. */
    if (traces_start_with_pair(text))
        return MATCH_NONE;
    /* A file of another format may be one huge line. */
    g_autofree char *head = g_strndup(text->bytes, MIN(text->length, 1 << 16));
    g_auto(Statement) opening = {head};
    bool keyed = false, starts_with_rule = false, only_settings = true;
    for (uint32_t seen = 0; !keyed && seen < RECOGNITION_LINES && statement_next(&opening); seen++) {
        keyed = is_telltale(&opening);
        starts_with_rule |=
            only_settings && opening.tokens.count > 1 && opening.tokens.first[1].kind == TOKEN_ARROW;
        only_settings &= key_of(&opening) < KEY_UNKNOWN;
    }
    LanguageFileKind found = keyed ? FILE_REQUIREMENTS : FILE_OTHER;
    g_auto(Statement) statement = {text->bytes};
    bool has_arrow = (keyed || starts_with_rule) && strpbrk(text->bytes, ">=\xe2");
    for (Tokens left; has_arrow && found < FILE_GRAMMAR && statement_next(&statement);)
        if (key_of(&statement) == KEY_DEFAULT)
            found = FILE_AUTOMATON;
        else if (!statement.key && tokens_split(&statement.tokens, TOKEN_ARROW, &left))
            found = left.count > 1 ? FILE_AUTOMATON : FILE_GRAMMAR;
    return found != kind ? MATCH_NONE : keyed ? MATCH_CERTAIN : MATCH_LIKELY;
}

void language_file_clear(LanguageFile *file)
{
    g_clear_pointer(&file->numbers, g_hash_table_unref);
    g_clear_pointer(&file->heads, g_ptr_array_unref);
    g_clear_pointer(&file->symbols, g_array_unref);
}

/* What the first pass over a file gathers. */
typedef struct {
    LanguageFileKind kind;
    Interner *letters;
    Bounds bounds;
    char *start;
    uint32_t line_of[KEY_UNKNOWN];
} Survey;

static bool read_number(const Statement *statement, int64_t minimum, int64_t maximum, uint64_t *value,
                        GError **error)
{
    if (statement->tokens.count != 1)
        return fail(error, "expected one number after '%s:'", statement->key);
    return number_parse_integer(statement->tokens.first->text, minimum, maximum, (int64_t *)value, error);
}

static bool read_setting(LanguageFile *file, Survey *survey, const Statement *statement, Key key,
                         GError **error)
{
    const struct {
        int64_t minimum, maximum;
        uint32_t *value;
    } numbers[] = {
        [KEY_STATES] = {1 + HALTING_STATES, MAX_RESTARTING_STATES, &survey->bounds.states},
        [KEY_LOOKAHEAD] = {0, MAX_LOOKAHEAD, &survey->bounds.lookahead},
        [KEY_INSTRUCTIONS] = {1, MAX_INSTRUCTIONS, &survey->bounds.instructions},
        [KEY_TEST_LENGTH] = {1, MAX_TEST_LENGTH, &file->language->test_length},
    };
    Tokens tokens = statement->tokens;
    if (survey->line_of[key])
        return fail(error, "'%s' is already given on line %u", statement->key, survey->line_of[key]);
    survey->line_of[key] = statement->line;
    if (key == KEY_STEPS)
        return read_number(statement, 1, (int64_t)1 << 50, &file->steps, error);
    if (key == KEY_START) {
        survey->start = tokens.count == 1 ? g_strdup(tokens.first->text) : NULL;
        return survey->start || fail(error, "expected one name after 'start:'");
    }
    if (key != KEY_ALPHABET) {
        uint64_t value = 0;
        bool valid = read_number(statement, numbers[key].minimum, numbers[key].maximum, &value, error);
        *numbers[key].value = value;
        return valid;
    }
    for (const Token *token = tokens.first; token < tokens.first + tokens.count; token++) {
        if (!*token->text)
            return fail(error, "the empty word cannot be a symbol");
        if (token->kind != TOKEN_QUOTED && ends_in_comma(token->text))
            return fail(error,
                        "symbols stand between blanks, without commas; put '%s' in quotes if it is one",
                        token->text);
        if (token->kind != TOKEN_QUOTED && needs_quotes(token->text))
            return fail(error, "the symbol '%s' needs quotes", token->text);
        interner_add(survey->letters, token->text, strlen(token->text));
    }
    return file->has_alphabet = true;
}

static void add_head(LanguageFile *file, const char *name)
{
    if (g_hash_table_contains(file->numbers, name))
        return;
    char *copy = g_strdup(name);
    g_hash_table_insert(file->numbers, copy, GUINT_TO_POINTER(FIRST_VARIABLE + file->heads->len));
    g_ptr_array_add(file->heads, copy);
}

static bool survey_line(LanguageFile *file, Survey *survey, const Statement *statement, GError **error)
{
    Key key = key_of(statement);
    if (statement->fault)
        return fail(error, "%s", statement->fault);
    if (key == KEY_UNKNOWN) {
        g_autofree char *hint = suggest_name(statement->key, keys);
        return fail(error, "unknown key '%s'%s", statement->key, hint);
    }
    if (((key == KEY_STEPS || key == KEY_DEFAULT) && survey->kind != FILE_AUTOMATON) ||
        (key == KEY_START && survey->kind == FILE_REQUIREMENTS))
        return fail(error, "'%s' has no meaning in this kind of file", statement->key);
    if (key < KEY_DEFAULT)
        return key < KEY_ALPHABET || read_setting(file, survey, statement, key, error);
    Tokens right = statement->tokens, left;
    if (survey->kind == FILE_REQUIREMENTS || !tokens_split(&right, TOKEN_ARROW, &left) || !left.count)
        return fail(error, "expected 'key: value'%s; a title or a comment starts with #",
                    survey->kind == FILE_REQUIREMENTS ? ", such as 'accept: ab'" : " or a rule with '->'");
    add_head(file, left.first->text);
    return true;
}

static bool put_start_first(LanguageFile *file, const char *start, GError **error)
{
    uint32_t symbol = GPOINTER_TO_UINT(g_hash_table_lookup(file->numbers, start));
    if (!symbol)
        return fail(error, "no rule begins with '%s'", start);
    void **heads = file->heads->pdata, *first = heads[0];
    heads[0] = heads[symbol - FIRST_VARIABLE];
    heads[symbol - FIRST_VARIABLE] = first;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, file->numbers);
    for (void *name; g_hash_table_iter_next(&iterator, &name, NULL);)
        if (name == first || name == heads[0])
            g_hash_table_iter_replace(&iterator, GUINT_TO_POINTER(name == first ? symbol : FIRST_VARIABLE));
    return true;
}

static bool is_head(const LanguageFile *file, const char *character)
{
    char name[8] = "";
    memcpy(name, character, g_utf8_next_char(character) - character);
    return g_hash_table_contains(file->numbers, name);
}

/* In a rule a token of several characters could be a mistyped variable. It is a run of symbols if it is a
 * whole alternative with a variable in it, such as aSb. */
static bool is_run(const LanguageFile *file, Tokens rule, const Token *token)
{
    if (!*g_utf8_next_char(token->text))
        return true;
    bool stands_alone = token > rule.first && token[-1].kind >= TOKEN_ARROW &&
                        (token + 1 == rule.first + rule.count || token[1].kind == TOKEN_BAR);
    for (const char *at = token->text; stands_alone && *at; at = g_utf8_next_char(at))
        if (is_head(file, at))
            return true;
    return false;
}

/* Without an `alphabet:` line, each character of a word is a symbol. */
static void gather_letters(const LanguageFile *file, const Text *text, Interner *letters)
{
    g_auto(Statement) statement = {text->bytes};
    while (statement_next(&statement)) {
        bool is_rule = !statement.key;
        for (uint32_t i = 0; (is_rule || key_of(&statement) < KEY_ALPHABET) && i < statement.tokens.count;
             i++) {
            const Token *token = &statement.tokens.first[i];
            if (token->kind >= TOKEN_ARROW || token_is_empty_word(token) ||
                g_hash_table_contains(file->numbers, token->text))
                continue;
            if (token->kind == TOKEN_QUOTED)
                interner_add(letters, token->text, strlen(token->text));
            else if (!is_rule || is_run(file, statement.tokens, token))
                for (const char *at = token->text; *at; at = g_utf8_next_char(at))
                    if (!is_rule || !is_head(file, at))
                        interner_add(letters, at, g_utf8_next_char(at) - at);
        }
    }
}

static bool read_requirement(LanguageFile *file, const Statement *statement, GByteArray *const letters[2],
                             GError **error)
{
    Requirement requirement = {(RequirementKind)key_of(statement), .line = statement->line};
    Tokens word = statement->tokens, result = statement->tokens;
    if (is_simplification(requirement.kind) && !tokens_split(&result, TOKEN_ARROW, &word))
        return fail(error, "expected '%s: WORD -> SHORTER WORD'", statement->key);
    if (!spelling_read_word(&file->spelling, word, file->symbols, letters[0], &requirement.word, error))
        return false;
    if (is_simplification(requirement.kind)) {
        if (!spelling_read_word(&file->spelling, result, file->symbols, letters[1], &requirement.result,
                                error))
            return false;
        if (requirement.result.length >= requirement.word.length)
            return fail(error, "a simplification must shorten the word");
    }
    requirements_add(file->language->requirements, requirement);
    return true;
}

static bool place_error(GError **error, const char *name, uint32_t line)
{
    g_prefix_error(error, "%s:%u: ", name, line);
    return false;
}

static bool survey_file(LanguageFile *file, Survey *survey, const Text *text, const char *name,
                        GError **error)
{
    g_auto(Statement) statement = {text->bytes};
    while (statement_next(&statement))
        if (!survey_line(file, survey, &statement, error))
            return place_error(error, name, statement.line);
    if (survey->start && !put_start_first(file, survey->start, error))
        return place_error(error, name, survey->line_of[KEY_START]);
    if (survey->kind != FILE_REQUIREMENTS && !file->heads->len)
        return fail_at(error, name, 0, "the file has no rule with '->'");
    if (survey->kind == FILE_AUTOMATON && (!file->has_alphabet || survey->bounds.lookahead == NONE))
        return fail_at(error, name, 0, "a restarting automaton needs the lines 'alphabet:' and 'lookahead:'");
    if (!file->has_alphabet)
        gather_letters(file, text, survey->letters);
    uint32_t size = interner_size(survey->letters);
    if (!size || size > MAX_LETTERS)
        return fail_at(error, name, survey->line_of[KEY_ALPHABET],
                       "found %u symbols; list 1 to %d of them after 'alphabet:'", size, MAX_LETTERS);
    if (words_up_to(size, file->language->test_length) > MAX_LISTED_WORDS)
        return fail_at(error, name, survey->line_of[KEY_TEST_LENGTH],
                       "the words up to this length are more than the limit of %d", MAX_LISTED_WORDS);
    return true;
}

bool language_file_read(LanguageFile *file, LanguageFileKind kind, const Text *text, Document *document,
                        GError **error)
{
    *file = (LanguageFile){
        .language = document->language = g_new0(Language, 1),
        .heads = g_ptr_array_new_with_free_func(g_free),
        .numbers = g_hash_table_new(g_str_hash, g_str_equal),
        .symbols = g_array_sized_new(false, false, sizeof(uint32_t), 16),
    };
    g_autoptr(Interner) names = interner_new();
    Survey survey = {kind, names, NO_BOUNDS};
    bool surveyed = survey_file(file, &survey, text, document->name, error);
    g_free(survey.start);
    if (!surveyed)
        return false;
    g_autoptr(Alphabet) alphabet = interner_alphabet(names, NULL, 0);
    file->language->requirements = requirements_new(alphabet);
    file->language->requirements->bounds = survey.bounds;
    file->spelling = spelling_of(alphabet);

    g_autoptr(GByteArray) word = g_byte_array_new(), result = g_byte_array_new();
    g_auto(Statement) statement = {text->bytes};
    while (statement_next(&statement))
        if (key_of(&statement) < KEY_ALPHABET &&
            !read_requirement(file, &statement, (GByteArray *[]){word, result}, error))
            return place_error(error, document->name, statement.line);
    return true;
}

bool language_file_read_rules(LanguageFile *file, RuleReader read, const Text *text, const char *name,
                              GError **error)
{
    g_auto(Statement) statement = {text->bytes};
    while (statement_next(&statement))
        if (key_of(&statement) >= KEY_DEFAULT && !read(file, &statement, error))
            return place_error(error, name, statement.line);
    return true;
}

static void write_number(GString *out, Key key, uint64_t value, bool given)
{
    if (given)
        g_string_append_printf(out, "%s: %" G_GUINT64_FORMAT "\n", keys[key], value);
}

void language_file_write_settings(const Language *language, const Alphabet *alphabet, GString *out)
{
    g_string_append(out, "alphabet:");
    for (uint32_t symbol = 0; symbol < alphabet->size; symbol++)
        append_token(g_string_append_c(out, ' '), alphabet->names[symbol]);
    g_string_append_c(out, '\n');
    Bounds bounds = language->requirements ? language->requirements->bounds : NO_BOUNDS;
    const RestartingAutomaton *automaton = language->automaton;
    write_number(out, KEY_STATES, bounds.states, bounds.states != NONE);
    write_number(out, KEY_LOOKAHEAD, automaton ? automaton->lookahead : bounds.lookahead,
                 automaton || bounds.lookahead != NONE);
    write_number(out, KEY_INSTRUCTIONS, bounds.instructions, bounds.instructions != NONE);
    write_number(out, KEY_TEST_LENGTH, language->test_length, language->test_length);
    if (automaton)
        write_number(out, KEY_STEPS, automaton->step_limit, automaton->step_limit);
}

void language_file_write_requirements(const Requirements *requirements, GString *out)
{
    if (!requirements || !requirements->count)
        return;
    Spelling spelling = spelling_of(requirements->alphabet);
    g_string_append_c(out, '\n');
    for (uint32_t i = 0; i < requirements->count; i++) {
        Requirement requirement = requirements_at(requirements, i);
        spelling_write(&spelling, requirement.word,
                       g_string_append(g_string_append(out, keys[requirement.kind]), ": "));
        if (is_simplification(requirement.kind))
            spelling_write(&spelling, requirement.result, g_string_append(out, " -> "));
        g_string_append_c(out, '\n');
    }
}
