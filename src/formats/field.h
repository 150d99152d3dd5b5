#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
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

/* The value of a field of digits, or -1. */
static inline int64_t field_count(Field field)
{
    int64_t count = field.length && field.length < 18 ? 0 : -1;
    for (size_t i = 0; i < field.length && count >= 0; i++)
        count = g_ascii_isdigit(field.bytes[i]) ? count * 10 + (field.bytes[i] - '0') : -1;
    return count;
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
