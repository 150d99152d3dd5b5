#pragma once

#include "automata/machine.h"

/* Readers and generators refuse more steps, or more sequences, than this. */
enum { SAMPLE_MAX_STEPS = 1 << 30 };

/* Sequences of inputs, each from the initial state, with the outputs that are known. A DFA's word knows
 * one output: that of its last step, or the initial one if it is empty. */
typedef struct {
    Kind kind;
    Alphabet *inputs, *outputs;
    uint32_t sequences;
    uint32_t *start;          /* sequence s is steps start[s] to start[s + 1] - 1 */
    uint32_t *input;          /* by step */
    uint32_t *output;         /* by step; NONE where unknown */
    uint32_t *initial_output; /* by sequence; NONE where unknown, as always for Mealy machines */
    uint32_t *line;           /* by sequence: where it stands in its file, or 0 */
    uint32_t *step_line;      /* by step, when each has a line of its own as in a log; else NULL */
    const char **file;        /* by sequence, as interned strings, when there are several files; else NULL */
    uint32_t steps;           /* start[sequences] */
    uint32_t step_capacity, sequence_capacity;
} Sample;

/* An empty sample. A reader may pass NULL alphabets, then renumber the symbols and set them. */
Sample *sample_new(Kind kind, const Alphabet *inputs, const Alphabet *outputs);
void sample_free(Sample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sample, sample_free)

/* Appends an empty sequence, which `sample_add_step` extends. */
void sample_add_sequence(Sample *sample, uint32_t initial_output, uint32_t line);
void sample_add_step(Sample *sample, uint32_t input, uint32_t output);
/* Makes room for this many steps in all. */
void sample_reserve_steps(Sample *sample, uint32_t steps);
/* Extends it by steps for the caller to fill in, and returns the first. */
uint32_t sample_add_steps(Sample *sample, uint32_t count);

/* The chosen sequences in the given order, over the same alphabets. */
Sample *sample_select(const Sample *sample, const uint32_t *sequences, uint32_t count);

static inline uint32_t sample_length(const Sample *sample, uint32_t sequence)
{
    return sample->start[sequence + 1] - sample->start[sequence];
}

/* Where a sequence's output after `position` inputs is kept. */
static inline uint32_t *sample_output_at(const Sample *sample, uint32_t sequence, uint32_t position)
{
    return position ? &sample->output[sample->start[sequence] + position - 1]
                    : &sample->initial_output[sequence];
}

/* A sequence's last output: for a word, ACCEPT, REJECT or NONE. */
static inline uint32_t sample_label(const Sample *sample, uint32_t sequence)
{
    return *sample_output_at(sample, sequence, sample_length(sample, sequence));
}

/* The line of the file that holds a sequence's output after `position` inputs, or 0. */
static inline uint32_t sample_line_at(const Sample *sample, uint32_t sequence, uint32_t position)
{
    return position && sample->step_line ? sample->step_line[sample->start[sequence] + position - 1]
                                         : sample->line[sequence];
}

/* The file that holds a sequence: `only`, unless the sample was joined from several. */
static inline const char *sample_file(const Sample *sample, uint32_t sequence, const char *only)
{
    return sample->file ? sample->file[sequence] : only;
}

/* Whether it is words of which some are accepted and none rejected, as a log of events is. */
bool sample_is_positive(const Sample *sample);

bool sample_knows_an_output(const Sample *sample, uint32_t sequence);

/* How many sequences have a known output, and how many outputs are known. */
uint32_t sample_known_sequences(const Sample *sample);
uint64_t sample_known_outputs(const Sample *sample);
