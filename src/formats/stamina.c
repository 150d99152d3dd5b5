/* The STAMINA competition's words: +, - or ?, then the symbols. There is no header. */
#include "base/error.h"
#include "formats/sample_reader.h"
#include "formats/sample_writer.h"

static bool parse_label(Field field, uint32_t *label)
{
    *label = field_is(field, "+") ? ACCEPT : field_is(field, "-") ? REJECT : NONE;
    return *label != NONE || field_is(field, "?");
}

static Match recognise_stamina(const Text *text)
{
    uint32_t line = 1, rows = 0, labelled = 0, label;
    for (const char *at = text->bytes; rows < RECOGNISED_LINES && *(at = skip_empty_lines(at, &line));
         at = next_line(at), rows++)
        labelled += parse_label(next_field(&at), &label);
    return !labelled             ? MATCH_NONE
           : labelled == rows    ? MATCH_CERTAIN
           : labelled * 2 > rows ? MATCH_LIKELY
                                 : MATCH_NONE;
}

static bool read_stamina(Text *text, const ReadOptions *options, Document *document, GError **error)
{
    g_auto(SampleReader) reader = sample_reader_start(document);
    Sample *sample = reader.sample;
    for (const char *at = text->bytes; *(at = sample_reader_next_line(&reader, text, at));
         at = next_line(at), reader.line++) {
        Field first = next_field(&at);
        uint32_t label;
        if (!parse_label(first, &label))
            return sample_reader_fail(&reader, error,
                                      "a word starts with +, - or ? and a blank, and a comment with #; this "
                                      "line starts with '%.*s'",
                                      FIELD_SHOWN(first));
        sample_add_sequence(sample, NONE, reader.line);
        for (Field symbol; (symbol = next_field(&at)).length;)
            sample_add_step(sample, intern_field(reader.inputs, symbol), NONE);
        uint32_t sequence = sample->sequences - 1;
        *sample_output_at(sample, sequence, sample_length(sample, sequence)) =
            sample_reader_label(&reader, label);
    }
    return sample_reader_finish(&reader, KIND_DFA, options, error);
}

static bool write_stamina(const Document *document, GString *out, GError **error)
{
    const Sample *sample = sample_to_write(document, "stamina", error);
    if (!sample)
        return false;
    if (sample->kind != KIND_DFA)
        return fail(error, "the format 'stamina' holds labelled words, not outputs; use 'traces' or 'csv'");
    if (!check_plain_names(sample->inputs, " \t\n\r", "stamina", error))
        return false;
    g_autoptr(Spellings) inputs = spellings_new(sample->inputs, spell_plainly);
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++) {
        uint32_t label = sample_label(sample, sequence);
        g_string_append_c(out, label == NONE ? '?' : label == ACCEPT ? '+' : '-');
        for (uint32_t step = sample->start[sequence]; step < sample->start[sequence + 1]; step++) {
            g_string_append_c(out, ' ');
            append_spelled(out, inputs, sample->input[step]);
        }
        g_string_append_c(out, '\n');
    }
    return true;
}

const Format stamina_format = {"stamina",    "stamina",     recognise_stamina,
                               read_stamina, write_stamina, .reads_blocks = true};
