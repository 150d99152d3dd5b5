#pragma once

#include "formats/format.h"
#include "formats/interner.h"

#include <string.h>

/* A piece of the text, with no NUL after it. */
typedef struct {
    const char *bytes;
    size_t length;
} Field;

static inline bool field_is(Field field, const char *word)
{
    return field.length == strlen(word) && memcmp(field.bytes, word, field.length) == 0;
}

/* Two fields with a character between them, in `buffer`. */
static inline Field fields_join(GString *buffer, Field first, char between, Field second)
{
    size_t length = first.length + 1 + second.length;
    if (length >= buffer->allocated_len)
        g_string_set_size(buffer, length);
    char *end = mempcpy(buffer->str, first.bytes, first.length);
    *end = between;
    memcpy(end + 1, second.bytes, second.length);
    return (Field){buffer->str, length};
}

/* Arguments for "%.*s" that keep a message short, whatever the file holds. */
#define FIELD_SHOWN(field) field_shown_length(field), (field).bytes
int field_shown_length(Field field);

static inline const char *skip_blanks(const char *at)
{
    while (*at == ' ' || *at == '\t')
        at++;
    return at;
}

static inline bool ends_field(char c)
{
    return (unsigned char)c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\0');
}

/* Takes the next run of characters between blanks. It is empty at the end of the line. */
static inline Field next_field(const char **at)
{
    const char *first = skip_blanks(*at), *end = first;
    while (!ends_field(*end))
        end++;
    *at = end;
    return (Field){first, end - first};
}

/* The start of the next line, or the NUL that ends the text. */
static inline const char *next_line(const char *at)
{
    if (*at != '\n')
        at = strchrnul(at, '\n');
    return *at ? at + 1 : at;
}

/* The first line from `at` on that is neither blank nor a # comment. Adds those skipped to `*line`. */
const char *skip_empty_lines(const char *at, uint32_t *line);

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
