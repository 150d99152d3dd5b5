/* A header "WORDS SYMBOLS", then "LABEL LENGTH SYMBOL..." for each word. FlexFringe's symbols may be
 * input/output pairs. */
#include "base/error.h"
#include "formats/sample_reader.h"
#include "formats/sample_writer.h"

#include <inttypes.h>

static bool parse_label(Field field, uint32_t *label)
{
    *label = field_is(field, "1") || field_is(field, "+1") ? ACCEPT : field_is(field, "0") ? REJECT : NONE;
    return *label != NONE || field_is(field, "-1") || field_is(field, "?");
}

/* Some tools add a third number, or attributes after a colon. */
static bool is_header(const char *at)
{
    Field words = next_field(&at), symbols = next_field(&at), third = next_field(&at);
    const char *colon = memchr(symbols.bytes, ':', symbols.length);
    if (colon)
        symbols.length = colon - symbols.bytes;
    return field_count(words) >= 0 && field_count(symbols) >= 0 &&
           (!third.length || field_count(third) >= 0) && !next_field(&at).length;
}

static bool is_row(const char *at)
{
    next_field(&at);
    int64_t length = field_count(next_field(&at)), found = 0;
    while (next_field(&at).length)
        found++;
    return found == length;
}

static bool is_labelled_row(const char *at)
{
    const char *rest = at;
    uint32_t label;
    return parse_label(next_field(&rest), &label) && is_row(at);
}

/* The header or, if there is none, the first word: what comes before is a title. NULL if neither is near. */
static const char *find_start(const char *at, uint32_t *line)
{
    for (int tries = 0; tries < RECOGNISED_LINES && *(at = skip_empty_lines(at, line)); tries++) {
        if (is_header(at) || is_labelled_row(at))
            return at;
        const char *rest = at;
        uint32_t label;
        if (parse_label(next_field(&rest), &label))
            break;
        at = next_line(at);
        ++*line;
    }
    return NULL;
}

static Match recognise_abbadingo(const Text *text)
{
    uint32_t line = 1, first_line = 1, rows = 0, fitting = 0;
    const char *start = find_start(text->bytes, &line);
    if (!start)
        return MATCH_NONE;
    bool titled = start != skip_empty_lines(text->bytes, &first_line);
    const char *at = next_line(start);
    for (; rows < RECOGNISED_LINES && *(at = skip_empty_lines(at, &line)); at = next_line(at), rows++)
        fitting += is_row(at);
    if (rows && fitting == rows)
        return titled || !is_header(start) ? MATCH_LIKELY : MATCH_CERTAIN;
    /* A broken file should get this reader's message; but "2 0 1" may as well start a list of bare inputs. */
    int64_t announced = is_header(start) ? field_count(next_field(&start)) : 0;
    bool mostly_rows = announced > 1 ? fitting * 2 >= rows : fitting * 4 > rows * 3;
    return !titled && rows && (mostly_rows || announced > RECOGNISED_LINES) ? MATCH_LIKELY : MATCH_NONE;
}

/* The symbols of the first word that has any, which tell pairs from plain symbols; else NULL. */
static const char *first_symbols(const char *at)
{
    for (uint32_t line = 0; *(at = skip_empty_lines(at, &line)); at = next_line(at)) {
        next_field(&at);
        next_field(&at);
        if (!ends_field(*skip_blanks(at)))
            return at;
    }
    return NULL;
}

static bool are_pairs(const char *at)
{
    for (Field symbol; (symbol = next_field(&at)).length;)
        if (!memchr(symbol.bytes, '/', symbol.length))
            return false;
    return true;
}

static bool add_pair(SampleReader *reader, Field pair, GError **error)
{
    size_t slash = 0;
    while (slash < pair.length && pair.bytes[slash] != '/')
        slash++;
    if (slash == 0 || slash + 1 >= pair.length)
        return sample_reader_fail(reader, error,
                                  "'%.*s' is not an input/output pair; --kind dfa reads all as plain symbols",
                                  FIELD_SHOWN(pair));
    Field input = {pair.bytes, slash}, output = {pair.bytes + slash + 1, pair.length - slash - 1};
    sample_add_step(reader->sample, intern_field(reader->inputs, input),
                    field_is(output, "?") ? NONE : intern_field(reader->outputs, output));
    return true;
}

typedef struct {
    bool pairs;
    bool any_label; /* a Moore sample's labels are any outputs */
    uint32_t positives, negatives;
} Rows;

static bool read_row(SampleReader *reader, const char **at, Rows *rows, GError **error)
{
    Sample *sample = reader->sample;
    Field label_field = next_field(at), length_field = next_field(at);
    uint32_t label;
    bool usual = parse_label(label_field, &label);
    if (!usual && !rows->any_label)
        return sample_reader_fail(reader, error,
                                  "the label '%.*s' is not 1, 0 or -1; --kind moore reads other classes",
                                  FIELD_SHOWN(label_field));
    int64_t length = field_count(length_field);
    if (length < 0)
        return sample_reader_fail(reader, error, "expected the word's length after its label, not '%.*s'",
                                  FIELD_SHOWN(length_field));
    sample_add_sequence(sample, NONE, reader->line);
    for (Field symbol; (symbol = next_field(at)).length;)
        if (!rows->pairs)
            sample_add_step(sample, intern_field(reader->inputs, symbol), NONE);
        else if (!add_pair(reader, symbol, error))
            return false;
    uint32_t sequence = sample->sequences - 1, found = sample_length(sample, sequence);
    if (found != length)
        return sample_reader_fail(reader, error, "the length is given as %" PRId64 ", but %u symbols follow",
                                  length, found);
    rows->positives += label == ACCEPT;
    rows->negatives += label == REJECT;
    if (!rows->pairs)
        *sample_output_at(sample, sequence, found) =
            usual ? sample_reader_label(reader, label) : intern_field(reader->outputs, label_field);
    return true;
}

static bool read_abbadingo(Text *text, const ReadOptions *options, Document *document, GError **error)
{
    g_auto(SampleReader) reader = sample_reader_start(document);
    const char *at = find_start(text->bytes, &(uint32_t){0});
    if (!at || !first_symbols(next_line(at)))
        text_read_rest(text);
    at = find_start(text->bytes, &reader.line);
    if (!at)
        return fail_at(error, document->name, 1, "expected a header with the numbers of words and symbols");
    uint32_t header_line = reader.line;
    bool could_be_word = is_labelled_row(at);
    int64_t announced = -1;
    if (is_header(at)) {
        announced = field_count(next_field(&at));
        at = next_line(at);
        reader.line++;
    }

    const char *symbols = first_symbols(at);
    Rows rows = {.pairs = kind_asked(options, KIND_MEALY) != KIND_DFA && symbols && are_pairs(symbols)};
    rows.any_label = rows.pairs || kind_asked(options, KIND_DFA) == KIND_MOORE;
    for (; *(at = sample_reader_next_line(&reader, text, at)); at = next_line(at), reader.line++) {
        if (!read_row(&reader, &at, &rows, error))
            return false;
    }

    uint32_t found = reader.sample->sequences;
    if (announced >= 0 && announced != found && could_be_word)
        return fail_at(error, document->name, header_line,
                       "this is either a word or a header with a wrong count; start the file with a header "
                       "that gives the numbers of words and symbols, or read bare inputs with --from traces");
    if (announced > found)
        document_note(document,
                      "note: %s: the header announces %" PRId64 " words, but %" PRId64
                      " of them are missing; the file may be cut short",
                      document->name, announced, announced - found);
    else if (announced >= 0 && announced < found)
        document_note(document,
                      "note: %s: the header announces %" PRId64 " words, but there are %u; all were read",
                      document->name, announced, found);
    if (rows.pairs && rows.negatives) {
        document_note(document, "positives: %u", rows.positives);
        document_note(document, "negatives: %u", rows.negatives);
        document_note(document, "unlabelled: %u", found - rows.positives - rows.negatives);
        document_note(
            document,
            "note: the labels are not used, since the symbols are input/output pairs (see --kind dfa)");
    }
    return sample_reader_finish(&reader, rows.pairs ? KIND_MEALY : KIND_DFA, options, error);
}

static bool check_holds(const Sample *sample, GError **error)
{
    if (sample->kind == KIND_MOORE)
        return fail(error, "the format 'abbadingo' cannot hold a Moore sample; use 'traces' or 'csv'");
    if (sample->kind == KIND_MEALY) {
        if (!sample->steps || alphabet_find(sample->outputs, "?") != NONE)
            return fail(error, "the format 'abbadingo' cannot hold %s; use 'traces' or 'csv'",
                        sample->steps ? "an output called '?'" : "traces that are all empty");
        return check_plain_names(sample->inputs, " \t\n\r/", "abbadingo", error) &&
               check_plain_names(sample->outputs, " \t\n\r", "abbadingo", error);
    }
    uint32_t word = 0;
    while (word < sample->sequences && !sample_length(sample, word))
        word++;
    bool like_pairs = word < sample->sequences;
    for (uint32_t step = 0; like_pairs && step < sample_length(sample, word); step++)
        like_pairs = strchr(sample->inputs->names[sample->input[step]], '/');
    if (like_pairs)
        return fail(error,
                    "in the format 'abbadingo', symbols such as '%s' would be taken for input/output "
                    "pairs; use 'stamina', 'traces' or 'csv'",
                    sample->inputs->names[sample->input[0]]);
    return check_plain_names(sample->inputs, " \t\n\r", "abbadingo", error);
}

static bool write_abbadingo(const Document *document, GString *out, GError **error)
{
    const Sample *sample = sample_to_write(document, "abbadingo", error);
    if (!sample || !check_holds(sample, error))
        return false;
    g_autoptr(Spellings) inputs = spellings_new(sample->inputs, spell_plainly);
    g_autoptr(Spellings) outputs = spellings_new(sample->outputs, spell_plainly);
    g_string_append_printf(out, "%u %u\n", sample->sequences, sample->inputs->size);
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++) {
        uint32_t label = sample->kind == KIND_DFA ? sample_label(sample, sequence) : ACCEPT;
        g_string_append(out, label == NONE ? "-1 " : label == ACCEPT ? "1 " : "0 ");
        append_number(out, sample_length(sample, sequence));
        for (uint32_t step = sample->start[sequence]; step < sample->start[sequence + 1]; step++) {
            g_string_append_c(out, ' ');
            append_spelled(out, inputs, sample->input[step]);
            if (sample->kind == KIND_MEALY) {
                g_string_append_c(out, '/');
                append_spelled(out, outputs, sample->output[step]);
            }
        }
        g_string_append_c(out, '\n');
    }
    return true;
}

const Format abbadingo_format = {"abbadingo",         "abbadingo aba dat train test",
                                 recognise_abbadingo, read_abbadingo,
                                 write_abbadingo,     .reads_blocks = true};
