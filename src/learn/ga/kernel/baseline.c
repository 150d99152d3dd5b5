#include "learn/ga/kernel/baseline.h"

#include "learn/ga/kernel/allocate.h"
#include "learn/ga/kernel/count_losses.h"

enum { WIDTH = 8, MAX_COUNTS = 1 << 19 };

/* A cursor is `state * WIDTH + genome`. Each table has a row of cursors for each input, column or event. */
typedef struct {
    const Objective *objective;
    size_t row;
    uint32_t *next;
    uint16_t *output;
    uint32_t *counts;
} Baseline;

/* Counting is the cheaper walk, and gives the wrong bits too if there are few counts to go through. */
static bool compares_by_counting(const Objective *objective)
{
    return objective->fitness == FITNESS_MATCHES &&
           objective_counts(objective) <= objective->tape->steps / 4 &&
           objective_counts(objective) <= MAX_COUNTS;
}

static uint64_t cost(const Objective *objective, bool counting)
{
    uint64_t walking = (uint64_t)objective->tape->steps + 3 * (uint64_t)objective->shape.genes;
    if (!counting && !compares_by_counting(objective))
        return 2 * walking;
    return objective_counts(objective) <= MAX_COUNTS ? walking + objective_counts(objective) : 0;
}

static void *open_baseline(const Objective *objective, bool counting)
{
    const Shape *shape = &objective->shape;
    Baseline *baseline = allocate(1, sizeof *baseline);
    baseline->objective = objective;
    baseline->row = (size_t)shape->states * WIDTH;
    baseline->next = allocate(baseline->row * shape->inputs, sizeof *baseline->next);
    if (counting || compares_by_counting(objective))
        baseline->counts = allocate(objective_counts(objective) * WIDTH, sizeof *baseline->counts);
    else
        baseline->output = allocate(baseline->row * shape->columns, sizeof *baseline->output);
    return baseline;
}

static void close_baseline(void *workspace)
{
    Baseline *baseline = workspace;
    free(baseline->next);
    free(baseline->output);
    free(baseline->counts);
    free(baseline);
}

static void load_tables(const Baseline *baseline, const Gene *genomes, uint32_t size)
{
    const Shape shape = baseline->objective->shape;
    const Gene *genome[WIDTH];
    for (size_t i = 0; i < WIDTH; i++)
        genome[i] = genomes + (i < size ? i : 0) * shape.stride;
    for (size_t state = 0, gene = 0; state < shape.states; state++)
        for (size_t input = 0; input < shape.inputs; input++, gene++) {
            size_t first = input * baseline->row + state * WIDTH;
            for (uint32_t i = 0; i < WIDTH; i++)
                baseline->next[first + i] = gene_next(&shape, genome[i][gene]) * WIDTH + i;
            if (baseline->output && input < shape.columns)
                for (uint32_t i = 0; i < WIDTH; i++)
                    baseline->output[first + i] = (uint16_t)gene_output(&shape, genome[i][gene]);
        }
}

static const uint32_t *count(void *workspace, const Gene *genomes, uint32_t size, uint64_t *losses)
{
    const Baseline baseline = *(Baseline *)workspace;
    const Tape tape = *baseline.objective->tape;
    load_tables(&baseline, genomes, size);
    memset(baseline.counts, 0, objective_counts(baseline.objective) * WIDTH * sizeof *baseline.counts);
    for (uint32_t sequence = 0; sequence < tape.sequences; sequence++) {
        size_t cursor[WIDTH] = {0, 1, 2, 3, 4, 5, 6, 7};
        for (size_t step = tape.start[sequence], end = tape.start[sequence + 1]; step < end; step++) {
            const uint32_t *next = baseline.next + tape.input[step] * baseline.row;
            uint32_t *counts = baseline.counts + tape.seen[step] * baseline.row;
            for (size_t i = 0; i < WIDTH; i++) {
                counts[cursor[i]]++;
                cursor[i] = next[cursor[i]];
            }
        }
    }
    count_losses(baseline.objective, baseline.counts, WIDTH, size, losses);
    return baseline.counts;
}

/* Inlined once for each value of the flags, which takes their tests out of the loop. */
ALWAYS_INLINE void compare_as(const Baseline *baseline, bool prefix, bool patterns, uint64_t *losses)
{
    Tape tape = *baseline->objective->tape;
    tape.pattern_bits = patterns;
    uint64_t wrong[WIDTH] = {0};
    for (uint32_t sequence = 0; sequence < tape.sequences; sequence++) {
        size_t cursor[WIDTH] = {0, 1, 2, 3, 4, 5, 6, 7};
        uint32_t failed[WIDTH] = {0};
        for (size_t step = tape.start[sequence], end = tape.start[sequence + 1]; step < end; step++) {
            if (tape.seen[step] != tape.events) {
                const Observation *event = &tape.event[tape.seen[step]];
                const uint16_t *output = baseline->output + event->column * baseline->row;
                for (size_t i = 0; i < WIDTH; i++) {
                    uint32_t distance = tape_distance(&tape, output[cursor[i]], event->code);
                    wrong[i] += prefix ? failed[i] |= distance : distance;
                }
            }
            const uint32_t *next = baseline->next + tape.input[step] * baseline->row;
            for (size_t i = 0; i < WIDTH; i++)
                cursor[i] = next[cursor[i]];
        }
    }
    memcpy(losses, wrong, sizeof wrong);
}

static void compare(void *workspace, const Gene *genomes, uint32_t size, uint64_t *losses)
{
    const Baseline *baseline = workspace;
    if (baseline->counts) {
        const Shape *shape = &baseline->objective->shape;
        const uint32_t *counts = count(workspace, genomes, size, losses);
        for (uint32_t i = 0; i < size; i++)
            losses[i] =
                genome_loss(baseline->objective, genomes + (size_t)i * shape->stride, counts + i, WIDTH);
        return;
    }
    load_tables(baseline, genomes, size);
    if (baseline->objective->fitness == FITNESS_PREFIX)
        compare_as(baseline, true, false, losses);
    else if (baseline->objective->tape->pattern_bits)
        compare_as(baseline, false, true, losses);
    else
        compare_as(baseline, false, false, losses);
}

const Kernel kernel_baseline = {"baseline", WIDTH, cost, open_baseline, close_baseline, count, compare};
