#pragma once

#include "automata/interner.h"
#include "formats/format.h"

enum { KISS2_MAX_INPUT_BITS = 64 };

/* Comments that start so carry what KISS2 itself cannot: symbols' names, support, the kind of machine. */
#define KISS2_ANNOTATION "# bench:"

/* The input vectors that agree with `value` on the bits in `fixed`. Other bits of `value` are 0. */
typedef struct {
    uint64_t fixed, value;
} Cube;

static inline bool cubes_meet(Cube a, Cube b)
{
    return !((a.value ^ b.value) & a.fixed & b.fixed);
}

typedef struct {
    Cube input;
    uint32_t from, to; /* NONE for '*': any state, and no transition */
    uint32_t pattern;  /* the outputs as written */
    uint32_t support;  /* NONE when not given */
    uint32_t line;
} Row;

/* A KISS2 file as it is written. */
typedef struct {
    uint32_t input_bits, output_bits;
    uint64_t all_bits; /* `fixed` of a single vector */
    Interner *states, *patterns;
    GArray *rows;
    uint32_t reset, initial; /* the start by the file, and by the user */
    /* From annotations. */
    Kind kind;
    GHashTable *input_names, *output_names; /* by code; an output's NULL name means unknown */
    char *initial_output;
} Kiss2Table;

/* `initial`, unless NULL, names the start, whatever the file says. */
Kiss2Table *kiss2_parse(Text *text, const char *initial, const char *file, GError **error);
void kiss2_table_free(Kiss2Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Kiss2Table, kiss2_table_free)
