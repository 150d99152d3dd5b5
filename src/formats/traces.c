/* One sequence a line, as input/output pairs between blanks: see docs/samples.md. */
#include "formats/traces.h"

#include "automata/circuit.h"
#include "base/error.h"
#include "formats/sample_reader.h"
#include "formats/sample_writer.h"

enum { RECOGNISED_WORDS = 10000 };

static const char DFA_MARK[] = "# kind: dfa\n";
static const char NO_BREAK_SPACE[] = "\xc2\xa0";

/* Which bare symbols a byte ends; 0xc2 only as the start of a no-break space. */
enum { ENDS_OUTPUT = 1, ENDS_INPUT = 2, ENDS_BOTH = ENDS_OUTPUT | ENDS_INPUT };
static const uint8_t ends[256] = {
    ['\0'] = ENDS_BOTH, ['\n'] = ENDS_BOTH, [' '] = ENDS_BOTH,  ['\t'] = ENDS_BOTH,
    ['#'] = ENDS_BOTH,  ['"'] = ENDS_BOTH,  ['/'] = ENDS_INPUT, [0xc2] = ENDS_BOTH};

typedef struct {
    SampleReader *reader;
    const char *at;
    GString *unquoted;
    bool hash_is_input; /* of the machine that is to answer */
    bool has_initial_output;
    uint32_t line_with_pair, line_with_bare_input; /* the latest of each, or 0 */
} Parser;

static bool ends_line(char c)
{
    return c == '\n' || c == '#' || c == '\0';
}

/* The character that a backslash before `c` stands for, or 0 if that backslash is an ordinary one. */
static char unescape(char c)
{
    return c == 'n' ? '\n' : c == 'r' ? '\r' : c == '"' || c == '\\' ? c : '\0';
}

static bool read_quoted(Parser *parser, Field *symbol, GError **error)
{
    GString *name = g_string_truncate(parser->unquoted, 0);
    const char *at = parser->at + 1;
    for (; *at != '"' || at[1] == '"'; at++) {
        if (*at == '\n' || *at == '\0')
            return sample_reader_fail(parser->reader, error, "a quote is not closed");
        char c = *at;
        if (c == '"' || (c == '\\' && unescape(at[1])))
            c = unescape(*++at);
        g_string_append_c(name, c);
    }
    parser->at = at + 1;
    *symbol = (Field){name->str, name->len};
    return true;
}

static inline bool read_symbol(Parser *parser, uint8_t ending, Field *symbol, GError **error)
{
    const char *first = parser->at, *end = first;
    if (G_UNLIKELY(*first == '"'))
        return read_quoted(parser, symbol, error);
    while (!(ends[(uint8_t)*end] & ending) || (*end == NO_BREAK_SPACE[0] && end[1] != NO_BREAK_SPACE[1]))
        end++;
    parser->at = end;
    *symbol = (Field){first, end - first};
    return true;
}

static bool fail_step(const Parser *parser, const char *step, const char *problem, GError **error)
{
    const Sample *sample = parser->reader->sample;
    Field field = next_field(&step);
    return sample_reader_fail(parser->reader, error, "step %u, '%.*s', %s",
                              sample_length(sample, sample->sequences - 1) + 1, FIELD_SHOWN(field), problem);
}

/* Reads what follows a slash. */
static inline bool read_output(Parser *parser, const char *step, uint32_t *output, GError **error)
{
    const char *first = ++parser->at;
    Field name = {0};
    if (!read_symbol(parser, ENDS_OUTPUT, &name, error))
        return false;
    if (parser->at == first)
        return fail_step(parser, step, "has nothing after its slash; write ? for an unknown output", error);
    *output = *first == '?' && name.length == 1 ? NONE : intern_field(parser->reader->outputs, name);
    return true;
}

static bool fail_hash(const Parser *parser, const char *step, GError **error)
{
    return fail_step(
        parser, step,
        "has a # that may be part of a symbol; quote the symbol, or put blanks around the # of a comment",
        error);
}

static inline bool check_step_end(const Parser *parser, const char *step, GError **error)
{
    if (ends_field(*parser->at))
        return true;
    if (*parser->at == '#')
        return parser->at[-1] == '"' || fail_hash(parser, step, error);
    if (*parser->at == NO_BREAK_SPACE[0] && parser->at[1] == NO_BREAK_SPACE[1])
        return fail_step(parser, step, "has a no-break space; make it a blank, or quote the symbol", error);
    return fail_step(parser, step, "has a stray quote; quote each symbol whole, with \\\" inside it", error);
}

static inline bool read_step(Parser *parser, GError **error)
{
    SampleReader *reader = parser->reader;
    const char *step = parser->at;
    Field name = {0};
    if (*step == '/')
        return fail_step(parser, step, "has no input; leave no blanks around the slash", error);
    if (!read_symbol(parser, ENDS_INPUT, &name, error))
        return false;
    uint32_t input = intern_field(reader->inputs, name), output = NONE;
    if (*parser->at == '/') {
        parser->line_with_pair = reader->line;
        if (!read_output(parser, step, &output, error))
            return false;
    } else {
        parser->line_with_bare_input = reader->line;
    }
    if (!check_step_end(parser, step, error))
        return false;
    /* Most likely a title, or a symbol with a blank that lacks its quotes. */
    if (parser->line_with_pair && parser->line_with_bare_input)
        return fail_at(error, reader->document->name, parser->line_with_bare_input,
                       "a step has no /output, though others do; quote a symbol that has blanks, write a/? "
                       "for an unknown output, and start a comment with #");
    sample_add_step(reader->sample, input, output);
    return true;
}

static bool read_sequence(Parser *parser, GError **error)
{
    Sample *sample = parser->reader->sample;
    sample_add_sequence(sample, NONE, parser->reader->line);
    const char *first = parser->at;
    if (*first == '/' && ends_line(*skip_blanks(first + 1)))
        return true;
    if (*first == '/') {
        parser->has_initial_output = true;
        if (!read_output(parser, first, &sample->initial_output[sample->sequences - 1], error) ||
            !check_step_end(parser, first, error))
            return false;
    }
    while (!ends_line(*(parser->at = skip_blanks(parser->at))))
        if (!read_step(parser, error))
            return false;
    const char *rest = parser->at;
    Field comment = next_field(&rest);
    if (parser->hash_is_input && field_is(comment, "#"))
        return fail_step(parser, comment.bytes,
                         "is an input of the machine, but starts a comment; write it as \"#\"", error);
    return !memchr(comment.bytes, '/', comment.length) || fail_hash(parser, comment.bytes, error);
}

static bool read_traces(Text *text, const ReadOptions *options, Document *document, GError **error)
{
    g_auto(SampleReader) reader = sample_reader_start(document);
    g_autoptr(GString) unquoted = g_string_new(NULL);
    Parser parser = {&reader, text->bytes, unquoted,
                     options->inputs && alphabet_find(options->inputs, "#") != NONE};
    bool words = strncmp(text->bytes, DFA_MARK, strlen(DFA_MARK)) == 0;
    for (; *parser.at || *(parser.at = text_next_block(text)); reader.line++) {
        /* "#a/x" is a trace that was commented out, but "#/x" can only be a step. */
        parser.at = skip_blanks(parser.at);
        bool has_steps = !ends_line(*parser.at) || (*parser.at == '#' && parser.at[1] == '/');
        if (has_steps && !read_sequence(&parser, error))
            return false;
        parser.at = next_line(parser.at);
    }
    Kind kind = words ? KIND_DFA : parser.has_initial_output ? KIND_MOORE : KIND_MEALY;
    return sample_reader_finish(&reader, kind, options, error);
}

typedef enum { WORD_NONE, WORD_PLAIN, WORD_PUNCTUATED, WORD_PAIR, WORD_SORTS } WordSort;

/* Takes the next word of a line. Punctuation among letters is a mark of other formats, and of prose. */
static WordSort take_word(const char **next)
{
    const char *first = skip_blanks(*next), *at = first;
    bool quoted = false, slash = false, letter = false, punctuation = false;
    for (; *at && *at != '\n' && (quoted || !(ends_field(*at) || *at == '#')); at++) {
        if (quoted && *at == '\\' && unescape(at[1]))
            at++;
        else if (*at == '"')
            quoted = !quoted;
        slash |= !quoted && *at == '/';
        letter |= g_ascii_isalnum(*at) || *at == '"';
        punctuation |=
            !quoted && (strchr(",;:=<>[]{}$%@|\\", *at) || (*at == '.' && !g_ascii_isalpha(at[1])));
    }
    *next = at;
    return at == first ? WORD_NONE : slash ? WORD_PAIR : letter && punctuation ? WORD_PUNCTUATED : WORD_PLAIN;
}

bool traces_start_with_pair(const Text *text)
{
    const char *at = skip_empty_lines(text->bytes, &(uint32_t){1});
    return take_word(&at) == WORD_PAIR;
}

double traces_share_of_inputs(const Text *text, const Alphabet *inputs)
{
    uint32_t line = 1, rows = 0, words = 0, known = 0, bits = alphabet_bit_width(inputs);
    const char *at = text->bytes;
    for (; rows < RECOGNISED_LINES && *(at = skip_empty_lines(at, &line)); at = next_line(at), rows++)
        for (Field word; words < RECOGNISED_WORDS && (word = next_field(&at)).length; words++) {
            g_autofree char *name = g_strndup(word.bytes, word.length);
            /* A wide circuit's alphabet lists only some of its vectors. */
            bool is_vector = bits > CIRCUIT_NARROW_BITS && word.length == bits && strspn(name, "01") == bits;
            known += is_vector || alphabet_find(inputs, name) != NONE;
        }
    return words ? (double)known / words : 0;
}

/* Pairs leave little doubt. Any text might be bare inputs, so they must be plain, or in a .traces file. */
static Match recognise_traces(const Text *text)
{
    uint32_t line = 1, rows = 0, words = 0, count[WORD_SORTS] = {0};
    const char *at = text->bytes;
    for (; rows < RECOGNISED_LINES && *(at = skip_empty_lines(at, &line)); at = next_line(at), rows++)
        for (WordSort sort; words < RECOGNISED_WORDS && (sort = take_word(&at)); words++)
            count[sort]++;
    bool named = g_str_has_suffix(text->name, ".traces") || g_str_has_suffix(text->name, ".traces.gz");
    if (!words || (count[WORD_PUNCTUATED] && count[WORD_PAIR] * 2 <= words && !named))
        return MATCH_NONE;
    return traces_start_with_pair(text) ? MATCH_LIKELY : MATCH_POSSIBLE;
}

void traces_append_quoted(GString *out, const char *name)
{
    g_string_append_c(out, '"');
    for (const char *at = name; *at; at++) {
        if (strchr("\"\\\n\r", *at))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at == '\n' ? 'n' : *at == '\r' ? 'r' : *at);
    }
    g_string_append_c(out, '"');
}

static void spell(GString *out, const char *name, bool quote)
{
    if (quote || !*name || strpbrk(name, " \t\n\r#\"") || strstr(name, NO_BREAK_SPACE))
        traces_append_quoted(out, name);
    else
        g_string_append(out, name);
}

void traces_spell_input(GString *out, const char *name)
{
    /* At the start of a file, U+FEFF would be taken for a byte-order mark. */
    spell(out, name, strchr(name, '/') || g_utf8_get_char(name) == 0xfeff);
}

void traces_spell_output(GString *out, const char *name)
{
    spell(out, name, strcmp(name, "?") == 0);
}

void traces_append_preview(GString *out, const Sample *sample, uint32_t sequence, uint32_t steps)
{
    uint32_t length = sample_length(sample, sequence);
    for (uint32_t position = sample->kind != KIND_MOORE; position <= MIN(length, steps); position++) {
        g_string_append_c(out, ' ');
        if (position)
            traces_spell_input(out,
                               sample->inputs->names[sample->input[sample->start[sequence] + position - 1]]);
        uint32_t output = *sample_output_at(sample, sequence, position);
        if (sample->kind != KIND_DFA && output == NONE)
            g_string_append(out, "/?");
        else if (sample->kind != KIND_DFA)
            traces_spell_output(g_string_append_c(out, '/'), sample->outputs->names[output]);
    }
    g_string_append(out, length > steps ? " ..." : length ? "" : " (empty)");
    uint32_t label = sample_label(sample, sequence);
    if (sample->kind == KIND_DFA)
        g_string_append(out, label == NONE     ? " (unlabelled)"
                             : label == ACCEPT ? " (positive)"
                                               : " (negative)");
}

static bool write_traces(const Document *document, GString *out, GError **error)
{
    const Sample *sample = sample_to_write(document, "traces", error);
    if (!sample)
        return false;
    g_autoptr(Spellings) inputs = spellings_new(sample->inputs, traces_spell_input);
    g_autoptr(Spellings) outputs = spellings_new(sample->outputs, traces_spell_output);
    if (sample->kind == KIND_DFA)
        g_string_append(out, DFA_MARK);
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++) {
        size_t line_start = out->len;
        bool empty = sample_length(sample, sequence) == 0;
        if (empty || sample->kind == KIND_MOORE)
            g_string_append_c(out, '/');
        if (out->len > line_start && sample->kind != KIND_MEALY)
            append_spelled(out, outputs, sample->initial_output[sequence]);
        for (uint32_t step = sample->start[sequence]; step < sample->start[sequence + 1]; step++) {
            if (out->len > line_start)
                g_string_append_c(out, ' ');
            append_spelled(out, inputs, sample->input[step]);
            g_string_append_c(out, '/');
            append_spelled(out, outputs, sample->output[step]);
        }
        g_string_append_c(out, '\n');
    }
    return true;
}

const Format traces_format = {"traces",    "traces",     recognise_traces,
                              read_traces, write_traces, .reads_blocks = true};
