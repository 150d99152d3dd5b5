#pragma once

#include "formats/sample_reader.h"

/* The words of a value change dump, across the blocks of its text. */
typedef struct {
    Text *text;
    const char *at;
    uint32_t line;
} VcdWords;

/* Empty at the end of the file. A word lasts until one is taken from a later line. */
static inline Field vcd_next_word(VcdWords *words)
{
    for (;;) {
        Field word = next_field(&words->at);
        if (word.length)
            return word;
        if (*words->at) {
            words->at++;
            words->line++;
        } else if (!*(words->at = text_next_block(words->text))) {
            return word;
        }
    }
}

/* Moves past the next $end. `content`, unless NULL, is set to the words before it, between blanks. */
bool vcd_take_section(VcdWords *words, GString *content);

typedef struct {
    char *path;     /* as in tb.dut.data */
    char *range;    /* as in [7:0]; else empty */
    uint32_t code;  /* which aliases share */
    uint32_t width; /* 0 for a real number or a string */
} VcdVariable;

typedef struct {
    GArray *variables;
    Interner *codes;
    char *timescale; /* NULL if there is none */
} VcdHeader;

/* Reads up to the end of the definitions. */
bool vcd_header_read(VcdHeader *header, VcdWords *words, GError **error);
void vcd_header_clear(VcdHeader *header);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(VcdHeader, vcd_header_clear)

/* The variables that `name` may mean: those with this path, or else those whose paths end so. The caller
 * frees the array. */
GPtrArray *vcd_header_find(const VcdHeader *header, const char *name);

/* How many bits a `part` such as "[3]" or "[7:4]" selects, and how many lie below them. False if the variable
 * has no such part. */
bool vcd_variable_select(const VcdVariable *variable, const char *part, uint32_t *width, uint32_t *below);

/* What to append to a message about a name that means none. The caller frees it. */
char *vcd_header_suggest(const VcdHeader *header, const char *name);

/* Notes each variable. */
void vcd_header_describe(const VcdHeader *header, Document *document);
