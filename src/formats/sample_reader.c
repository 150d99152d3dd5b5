#include "formats/sample_reader.h"

#include "base/error.h"

SampleReader sample_reader_start(Document *document)
{
    return (SampleReader){sample_new(KIND_MEALY, NULL, NULL), interner_new(), interner_new(), document, 1};
}

void sample_reader_clear(SampleReader *reader)
{
    g_clear_pointer(&reader->sample, sample_free);
    g_clear_pointer(&reader->inputs, interner_free);
    g_clear_pointer(&reader->outputs, interner_free);
}

const char *sample_reader_next_line(SampleReader *reader, Text *text, const char *at)
{
    while (!*(at = skip_empty_lines(at, &reader->line)) && *(at = text_next_block(text)))
        continue;
    return at;
}

uint32_t sample_reader_label(SampleReader *reader, uint32_t label)
{
    return label == NONE ? NONE : interner_add(reader->outputs, label == ACCEPT ? "1" : "0", 1);
}

Kind kind_asked(const ReadOptions *options, Kind otherwise)
{
    return options->kind ? kind_named(options->kind) : otherwise;
}

static bool check_mealy(const Sample *sample, const char *name, GError **error)
{
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++)
        if (sample->initial_output[sequence] != NONE)
            return fail_at(error, name, sample->line[sequence],
                           "a Mealy machine has no output before its first input; use --kind moore");
    return true;
}

/* Also adds whichever label the file lacks, so that the outputs are numbered REJECT and ACCEPT. */
static bool check_words(SampleReader *reader, GError **error)
{
    const Sample *sample = reader->sample;
    uint32_t reject = sample_reader_label(reader, REJECT), accept = sample_reader_label(reader, ACCEPT);
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++) {
        reader->line = sample->line[sequence];
        uint32_t label = sample_label(sample, sequence), known = 0;
        if (label != NONE && label != reject && label != accept)
            return sample_reader_fail(reader, error, "a word's label is 0 or 1, not '%s'; use --kind moore",
                                      interner_name(reader->outputs, label));
        for (uint32_t position = 0; position < sample_length(sample, sequence); position++)
            known += *sample_output_at(sample, sequence, position) != NONE;
        if (known)
            return sample_reader_fail(reader, error, "a word has one output, at its end; use --kind moore");
    }
    return true;
}

bool sample_reader_finish(SampleReader *reader, Kind kind, const ReadOptions *options, GError **error)
{
    Sample *sample = reader->sample;
    const char *name = reader->document->name;
    sample->kind = kind_asked(options, kind);
    if (!sample->sequences)
        return fail_at(error, name, 0, "the file holds no sequences");
    if (sample->kind == KIND_MEALY && !check_mealy(sample, name, error))
        return false;
    if (sample->kind == KIND_DFA && !check_words(reader, error))
        return false;
    sample->inputs = interner_alphabet(reader->inputs, sample->input, sample->steps);
    sample->outputs = interner_alphabet(reader->outputs, sample->output, sample->steps);
    alphabet_unref(interner_alphabet(reader->outputs, sample->initial_output, sample->sequences));
    reader->document->sample = g_steal_pointer(&reader->sample);
    return true;
}
