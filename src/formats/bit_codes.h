#pragma once

#include "automata/alphabet.h"

#include <stdbool.h>

/* An alphabet's symbols as vectors of bits, for formats that describe hardware. The values of signals and
 * bit strings of one length stand for themselves, numbers are written in binary, and other symbols are
 * counted off in order. */
typedef struct {
    uint32_t width;
    bool renamed; /* the codes differ from the names, so the mapping must be written out */
    char **codes; /* by symbol */
} BitCodes;

/* No code is wider than `max_width`, which is at least 32. */
BitCodes *bit_codes_new(const Alphabet *alphabet, uint32_t max_width);
void bit_codes_free(BitCodes *codes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BitCodes, bit_codes_free)

/* Appends `name` as a C string literal on one line, safe also in a comment that runs to the line's end.
 * `g_strcompress` undoes the escapes. */
void append_string_literal(GString *out, const char *name);
