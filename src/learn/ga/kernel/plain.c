#include "learn/ga/kernel/plain.h"

#include "learn/ga/kernel/allocate.h"

typedef struct {
    const Objective *objective;
    uint32_t counts[];
} Plain;

static uint64_t cost(const Objective *objective, bool counting)
{
    return 6 * (uint64_t)objective->tape->steps + (counting ? 3 * objective_counts(objective) : 0) + 1;
}

static void *open_plain(const Objective *objective, bool counting)
{
    Plain *plain =
        allocate(1, sizeof *plain + (counting ? objective_counts(objective) * sizeof(uint32_t) : 0));
    plain->objective = objective;
    return plain;
}

void plain_count(const Objective *objective, const Gene *genome, uint32_t *counts)
{
    const Tape tape = *objective->tape;
    const Shape shape = objective->shape;
    for (uint32_t sequence = 0; sequence < tape.sequences; sequence++)
        for (uint32_t step = tape.start[sequence], end = tape.start[sequence + 1], state = 0; step < end;
             step++) {
            counts[(size_t)tape.seen[step] * shape.states + state]++;
            state = gene_next(&shape, genome[state * shape.inputs + tape.input[step]]);
        }
}

static const uint32_t *count(void *workspace, const Gene *genome, uint32_t size, uint64_t *loss)
{
    (void)size;
    Plain *plain = workspace;
    const Objective *objective = plain->objective;
    memset(plain->counts, 0, objective_counts(objective) * sizeof *plain->counts);
    plain_count(objective, genome, plain->counts);
    *loss = objective_ignores_outputs(objective) ? genome_loss(objective, genome, plain->counts, 1) : 0;
    return plain->counts;
}

static void compare(void *workspace, const Gene *genome, uint32_t size, uint64_t *loss)
{
    (void)size;
    const Objective *objective = ((Plain *)workspace)->objective;
    const Tape tape = *objective->tape;
    const Shape shape = objective->shape;
    uint64_t wrong_bits = 0, after_mistake = 0;
    for (uint32_t sequence = 0; sequence < tape.sequences; sequence++) {
        uint64_t wrong_before = wrong_bits;
        for (uint32_t step = tape.start[sequence], state = 0; step < tape.start[sequence + 1]; step++) {
            const Gene *row = genome + state * shape.inputs;
            if (tape.seen[step] != tape.events) {
                const Observation *event = &tape.event[tape.seen[step]];
                wrong_bits += tape_distance(&tape, gene_output(&shape, row[event->column]), event->code);
                after_mistake += wrong_bits != wrong_before;
            }
            state = gene_next(&shape, row[tape.input[step]]);
        }
    }
    *loss = objective->fitness == FITNESS_PREFIX ? after_mistake : wrong_bits;
}

const Kernel kernel_plain = {"plain", 1, cost, open_plain, free, count, compare};
