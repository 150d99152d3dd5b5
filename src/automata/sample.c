#include "automata/sample.h"

#include <string.h>

Sample *sample_new(Kind kind, const Alphabet *inputs, const Alphabet *outputs)
{
    Sample *sample = g_new(Sample, 1);
    *sample = (Sample){.kind = kind,
                       .inputs = alphabet_ref(inputs),
                       .outputs = alphabet_ref(outputs),
                       .start = g_new0(uint32_t, 1)};
    return sample;
}

void sample_free(Sample *sample)
{
    if (!sample)
        return;
    alphabet_unref(sample->inputs);
    alphabet_unref(sample->outputs);
    g_free(sample->start);
    g_free(sample->input);
    g_free(sample->output);
    g_free(sample->initial_output);
    g_free(sample->line);
    g_free(sample->step_line);
    g_free(sample->file);
    g_free(sample);
}

static uint32_t grown(uint32_t capacity)
{
    return capacity + capacity / 2 + 64;
}

void sample_add_sequence(Sample *sample, uint32_t initial_output, uint32_t line)
{
    if (sample->sequences == sample->sequence_capacity) {
        sample->sequence_capacity = grown(sample->sequence_capacity);
        sample->start = g_renew(uint32_t, sample->start, sample->sequence_capacity + 1);
        sample->initial_output = g_renew(uint32_t, sample->initial_output, sample->sequence_capacity);
        sample->line = g_renew(uint32_t, sample->line, sample->sequence_capacity);
    }
    sample->initial_output[sample->sequences] = initial_output;
    sample->line[sample->sequences] = line;
    sample->start[++sample->sequences] = sample->steps;
}

void sample_reserve_steps(Sample *sample, uint32_t steps)
{
    if (steps <= sample->step_capacity)
        return;
    sample->step_capacity = steps;
    sample->input = g_renew(uint32_t, sample->input, steps);
    sample->output = g_renew(uint32_t, sample->output, steps);
}

uint32_t sample_add_steps(Sample *sample, uint32_t count)
{
    uint32_t first = sample->steps;
    if (count > sample->step_capacity - first)
        sample_reserve_steps(sample, MAX(grown(sample->step_capacity), first + count));
    sample->start[sample->sequences] = sample->steps += count;
    return first;
}

void sample_add_step(Sample *sample, uint32_t input, uint32_t output)
{
    uint32_t step = sample_add_steps(sample, 1);
    sample->input[step] = input;
    sample->output[step] = output;
}

Sample *sample_select(const Sample *sample, const uint32_t *sequences, uint32_t count)
{
    Sample *chosen = sample_new(sample->kind, sample->inputs, sample->outputs);
    uint32_t steps = 0;
    for (uint32_t i = 0; i < count; i++)
        steps += sample_length(sample, sequences[i]);
    sample_reserve_steps(chosen, steps);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t sequence = sequences[i];
        sample_add_sequence(chosen, sample->initial_output[sequence], sample->line[sequence]);
        uint32_t length = sample_length(sample, sequence), first = sample_add_steps(chosen, length);
        if (length) {
            memcpy(chosen->input + first, sample->input + sample->start[sequence], length * sizeof(uint32_t));
            memcpy(chosen->output + first, sample->output + sample->start[sequence],
                   length * sizeof(uint32_t));
        }
    }
    if (sample->step_line) {
        chosen->step_line = g_new(uint32_t, chosen->steps + 1);
        for (uint32_t i = 0; i < count; i++)
            memcpy(chosen->step_line + chosen->start[i], sample->step_line + sample->start[sequences[i]],
                   sample_length(chosen, i) * sizeof *chosen->step_line);
    }
    chosen->file = sample->file ? g_new(const char *, count) : NULL;
    for (uint32_t i = 0; chosen->file && i < count; i++)
        chosen->file[i] = sample->file[sequences[i]];
    return chosen;
}

bool sample_is_positive(const Sample *sample)
{
    bool accepted = false;
    for (uint32_t word = 0; sample->kind == KIND_DFA && word < sample->sequences; word++) {
        if (sample_label(sample, word) == REJECT)
            return false;
        accepted |= sample_label(sample, word) == ACCEPT;
    }
    return accepted;
}

bool sample_knows_an_output(const Sample *sample, uint32_t sequence)
{
    /* A word's label is at its end. */
    for (uint32_t position = sample_length(sample, sequence) + 1; position--;)
        if (*sample_output_at(sample, sequence, position) != NONE)
            return true;
    return false;
}

uint32_t sample_known_sequences(const Sample *sample)
{
    uint32_t known = 0;
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++)
        known += sample_knows_an_output(sample, sequence);
    return known;
}

uint64_t sample_known_outputs(const Sample *sample)
{
    uint32_t initial = 0, later = 0; /* twice as many of these fit in a vector as of their sum's type */
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++)
        initial += sample->initial_output[sequence] != NONE;
    for (uint32_t step = 0; step < sample->steps; step++)
        later += sample->output[step] != NONE;
    return (uint64_t)initial + later;
}
