#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The arrays of a Sample, without its libraries. UINT32_MAX is an unknown output. */
typedef struct {
    bool moore;
    uint32_t inputs, outputs, sequences;
    const uint32_t *start, *input, *output, *initial_output;
    uint32_t pattern_bits;   /* 2 to 16 when outputs are compared bit by bit, else 0 */
    const uint16_t *pattern; /* by output: its bits */
} TapeSource;

/* An output that the sample shows in one column of a state's row. */
typedef struct {
    uint32_t column;
    uint32_t code; /* what a gene holds to give it: its bit pattern, or else its symbol */
    uint32_t symbol;
    uint32_t occurrences;
} Observation;

/* A sample in one form for every kind of machine. A step starts in some state, observes an event there and
 * then follows an input. A Mealy step observes the column of its input. A Moore step observes column 0, and
 * each sequence gains a step that observes its last state. Steps after the last known output are dropped. */
typedef struct {
    bool moore;
    uint32_t inputs, columns;
    uint32_t codes;        /* how many values an output gene can stand for */
    uint32_t pattern_bits; /* as in the source */
    uint32_t sequences, steps, longest;
    uint32_t known;  /* steps that observe an output */
    uint32_t *start; /* by sequence, and one more */
    uint32_t *input; /* by step */
    uint32_t *seen;  /* by step: its event, or `events` for an unknown output */
    uint32_t events;
    Observation *event;    /* ordered by column, then symbol */
    uint32_t *first_event; /* by column, and one more */
} Tape;

Tape *tape_new(const TapeSource *source);
void tape_free(Tape *tape);

/* How many bits of `code` are wrong; outputs that are not patterns count as one bit. */
static inline uint32_t tape_distance(const Tape *tape, uint32_t code, uint32_t expected)
{
    if (!tape->pattern_bits)
        return code != expected;
    /* Baseline x86-64 has no instruction for this, and a call would cost more than the step. */
    uint32_t bits = code ^ expected;
    bits -= bits >> 1 & 0x5555;
    bits = (bits & 0x3333) + (bits >> 2 & 0x3333);
    return ((bits + (bits >> 4)) & 0x0f0f) * 0x0101 >> 8 & 0xff;
}
