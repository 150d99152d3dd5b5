#pragma once

#include "automata/sample.h"

/* A Mealy machine over bit vectors, as rows that each cover many vectors. It stands in where a table with a
 * column for every input is too large, or cannot say that an output bit does not matter. */

enum { CIRCUIT_MAX_INPUT_BITS = 64 };
/* A circuit with more input bits than this is wide: it gets no table of all vectors. */
enum { CIRCUIT_NARROW_BITS = 12 };

/* The input vectors that agree with `value` on the bits in `fixed`. Other bits of `value` are 0. */
typedef struct {
    uint64_t fixed, value;
} Cube;

static inline bool cubes_meet(Cube a, Cube b)
{
    return !((a.value ^ b.value) & a.fixed & b.fixed);
}

/* From and to '0', '1' and '-', the highest bit first. The caller frees the text. */
Cube cube_parse(const char *bits);
char *cube_format(Cube cube, uint32_t width);
char *bits_format(uint64_t value, uint32_t width);

/* Whether two outputs are the same, where a '-' matches any bit. */
bool patterns_agree(const char *a, const char *b);
/* Fills in the bits that `pattern` leaves open and `other` does not. */
void pattern_combine(char *pattern, const char *other);

typedef struct {
    Cube input;
    uint32_t from, to;      /* NONE for any state, and for no transition */
    const char *output;     /* in the circuit's `patterns`; '-' where a bit does not matter */
    uint32_t support, line; /* NONE and 0 when not given */
} CircuitRow;

/* Rows that overlap lead to the same state, and their outputs agree and combine. */
typedef struct Circuit {
    uint32_t input_bits, output_bits, states, initial;
    char **names; /* by state, NULL-terminated */
    GArray *rows; /* in the order of `from`, once `circuit_sort` has run */
    GStringChunk *patterns;
    char *file; /* for messages */
} Circuit;

Circuit *circuit_new(const char *file);
void circuit_free(Circuit *circuit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Circuit, circuit_free)

/* Copies the row's output. */
void circuit_add_row(Circuit *circuit, CircuitRow row);
void circuit_sort(Circuit *circuit);

static inline const CircuitRow *circuit_row(const Circuit *circuit, uint32_t index)
{
    return &g_array_index(circuit->rows, CircuitRow, index);
}

/* The `fixed` of a single vector. */
static inline uint64_t circuit_all_bits(const Circuit *circuit)
{
    return (uint64_t)(((__uint128_t)1 << circuit->input_bits) - 1);
}

/* False for NULL. */
static inline bool circuit_is_wide(const Circuit *circuit)
{
    return circuit && circuit->input_bits > CIRCUIT_NARROW_BITS;
}

/* Whether the name is one of the circuit's input vectors. */
bool circuit_takes(const Circuit *circuit, const char *input);

/* Sets `rows` to those that lead somewhere from `state`. */
void circuit_rows_of(const Circuit *circuit, uint32_t state, GPtrArray *rows);

/* The next state, with the pattern in `output`; NONE where the circuit does not define the input. */
uint32_t circuit_step(const Circuit *circuit, uint32_t state, const char *input, GString *output);

/* As `simulate_predict`. Bits that do not matter are 0. */
Sample *circuit_predict(const Circuit *circuit, const Sample *sample);

/* The reachable part of a machine as a circuit; NULL if it takes an input that is no vector of that width.
 * Its outputs are the machine's, bits or not. */
Circuit *circuit_from_machine(const Machine *machine, uint32_t input_bits, const char *file);
