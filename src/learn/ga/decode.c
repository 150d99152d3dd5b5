#include "learn/ga/decode.h"

#include "automata/minimise.h"
#include "base/error.h"
#include "learn/ga/kernel/plain.h"

Tape *tape_from_sample(const Sample *sample, GError **error)
{
    const Alphabet *outputs = sample->outputs;
    if (outputs->size > GENE_CODES) {
        fail(error, "the sample has %u different outputs, and this method takes at most %d", outputs->size,
             GENE_CODES);
        return NULL;
    }
    uint32_t bits = alphabet_bit_width(outputs);
    if (bits < 2 || bits > GENE_BITS - GENE_OUTPUT_SHIFT)
        bits = 0;
    g_autofree uint16_t *pattern = g_new(uint16_t, bits ? outputs->size : 0);
    for (uint32_t symbol = 0; bits && symbol < outputs->size; symbol++)
        pattern[symbol] = (uint16_t)g_ascii_strtoull(outputs->names[symbol], NULL, 2);
    return tape_new(&(TapeSource){sample->kind != KIND_MEALY, sample->inputs->size, outputs->size,
                                  sample->sequences, sample->start, sample->input, sample->output,
                                  sample->initial_output, bits, pattern});
}

/* A pattern that the sample never shows has no name, so the nearest one stands in. */
static uint32_t symbol_of(const Tape *tape, uint32_t code)
{
    if (!tape->pattern_bits)
        return code;
    const Observation *nearest = tape->event;
    for (const Observation *event = tape->event; event < tape->event + tape->events && nearest->code != code;
         event++)
        if (tape_distance(tape, code, event->code) < tape_distance(tape, code, nearest->code))
            nearest = event;
    return nearest->symbol;
}

static Machine *table_of(const Objective *objective, const Gene *genome, const Sample *sample)
{
    const Shape *shape = &objective->shape;
    const Tape *tape = objective->tape;
    g_autofree uint32_t *counts = NULL;
    if (objective->counts_outputs) {
        counts = g_new0(uint32_t, objective_counts(objective));
        plain_count(objective, genome, counts);
    }
    Machine *machine = machine_new(sample->kind, shape->states, sample->inputs, sample->outputs);
    for (size_t transition = 0; transition < machine_transitions(machine); transition++)
        machine->next[transition] = gene_next(shape, genome[transition]);
    for (size_t slot = 0; sample->outputs->size && slot < machine_slots(machine); slot++) {
        uint32_t state = slot / shape->columns, column = slot % shape->columns;
        machine->output[slot] =
            counts ? tape->event[slot_majority(tape, column, counts + state, shape->states)].symbol
                   : symbol_of(tape, gene_output(shape, genome[state * shape->inputs + column]));
    }
    return machine;
}

Machine *genome_decode(const Objective *objective, const Gene *genome, const Sample *sample)
{
    Machine *machine = table_of(objective, genome, sample);
    const Tape *tape = objective->tape;
    g_autofree bool *visited = g_new0(bool, machine->states);
    for (uint32_t sequence = 0; sequence < tape->sequences; sequence++)
        for (uint32_t step = tape->start[sequence], state = 0; step < tape->start[sequence + 1]; step++) {
            visited[state] = true;
            state = gene_next(&objective->shape, genome[state * tape->inputs + tape->input[step]]);
        }
    for (size_t transition = 0; transition < machine_transitions(machine); transition++)
        if (!visited[machine->next[transition]])
            machine->next[transition] = 0;
    return machine;
}

void genome_merge_equivalent(const Objective *objective, Gene *genome, const Sample *sample)
{
    g_autoptr(Machine) machine = table_of(objective, genome, sample);
    g_autoptr(Machine) minimal = machine_minimise(machine);
    for (size_t gene = 0; gene < objective->shape.genes; gene++)
        genome[gene] = gene < machine_transitions(minimal) ? minimal->next[gene] : 0;
}
