#pragma once

#include "automata/interner.h"
#include "formats/field.h"
#include "formats/format.h"

/* How many lines a recogniser looks at. */
enum { RECOGNISED_LINES = 20 };

/* What all sample formats do alike: number the symbols, settle the kind, and describe the result. */
typedef struct {
    Sample *sample; /* its symbols are the interners' numbers until `sample_reader_finish` */
    Interner *inputs, *outputs;
    Document *document;
    uint32_t line;
} SampleReader;

SampleReader sample_reader_start(Document *document);
void sample_reader_clear(SampleReader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SampleReader, sample_reader_clear)

/* Like `skip_empty_lines`, but it goes on into the text's next blocks. */
const char *sample_reader_next_line(SampleReader *reader, Text *text, const char *at);

/* Fails, naming the file and the current line. */
#define sample_reader_fail(reader, error, ...) \
    fail_at(error, (reader)->document->name, (reader)->line, __VA_ARGS__)

static inline uint32_t intern_field(Interner *interner, Field field)
{
    return interner_add(interner, field.bytes, field.length);
}

/* The number of the output that is a word's label: ACCEPT, REJECT or NONE. */
uint32_t sample_reader_label(SampleReader *reader, uint32_t label);

/* Hands the sample to the document, as the kind that the user asked for, or else as `kind`. Fails when it has
 * no sequences or does not fit that kind. */
bool sample_reader_finish(SampleReader *reader, Kind kind, const ReadOptions *options, GError **error);

/* The kind that the user asked for, or else `otherwise`. */
Kind kind_asked(const ReadOptions *options, Kind otherwise);
