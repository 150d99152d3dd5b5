/* Checks every kernel that the processor can run against the plain loop, and prints their names. It needs
 * libc alone, so that `./dev test-portable` can build it for other processors. */
#include "base/random.h"
#include "learn/ga/kernel/allocate.h"
#include "learn/ga/kernel/scorer.h"

#include <inttypes.h>

enum {
    ROUNDS = 400,
    LONG_FROM_ROUND = 300,
    MAX_STEPS = 40000,
    MAX_SEQUENCES = 400,
    MAX_OUTPUTS = 300,
    FEW_GENOMES = 4,
    MAX_GENOMES = 70
};

/* Of all the plain loop's losses: every processor must arrive at the same. */
static const uint64_t expected_digest = 0xdb6595925ff87338;

typedef struct {
    uint32_t start[MAX_SEQUENCES + 1], initial_output[MAX_SEQUENCES];
    uint32_t input[MAX_STEPS], output[MAX_STEPS];
    uint16_t pattern[MAX_OUTPUTS];
} Arrays;

#define PICK(random, ...) \
    (const uint32_t[]){__VA_ARGS__}[random_below(random, sizeof(uint32_t[]){__VA_ARGS__} / sizeof(uint32_t))]

static uint32_t draw_output(Random *random, uint32_t outputs, uint32_t unknown_percent)
{
    return random_below(random, 100) < unknown_percent ? UINT32_MAX : random_below(random, outputs);
}

static Tape *draw_tape(Random *random, Arrays *arrays, bool few_and_long)
{
    TapeSource source = {.start = arrays->start,
                         .input = arrays->input,
                         .output = arrays->output,
                         .initial_output = arrays->initial_output,
                         .pattern = arrays->pattern};
    source.moore = random_below(random, 2);
    source.inputs = PICK(random, 1, 2, 2, 2, 3, 5, 8, 40);
    source.outputs = PICK(random, 1, 2, 2, 3, 16, 256, MAX_OUTPUTS);
    source.pattern_bits = PICK(random, 0, 0, 0, 2, 5, 8, 9, 16);
    for (uint32_t output = 0; source.pattern_bits && output < source.outputs; output++)
        arrays->pattern[output] = (uint16_t)random_below(random, 1U << source.pattern_bits);
    source.sequences = PICK(random, 0, 1, 1, 5, 16, 17, 64, MAX_SEQUENCES);
    uint32_t longest = source.sequences > 17 ? PICK(random, 1, 8, 32) : PICK(random, 3, 32, 32, 600);
    if (few_and_long) {
        source.sequences = PICK(random, 1, 1, 2, 5);
        longest = PICK(random, 40, 100, 700, 4200);
    }
    uint32_t unknown_percent = PICK(random, 0, 0, 20, 90), even = random_below(random, 2), step = 0;
    for (uint32_t sequence = 0; sequence < source.sequences; sequence++) {
        arrays->initial_output[sequence] = draw_output(random, source.outputs, unknown_percent);
        for (uint32_t left = even ? longest : random_below(random, longest + 1); left; left--, step++) {
            arrays->input[step] = random_below(random, source.inputs);
            arrays->output[step] = draw_output(random, source.outputs, unknown_percent);
        }
        arrays->start[sequence + 1] = step;
    }
    return tape_new(&source);
}

/* Any code that a bit string could hold, in range or not. */
static uint32_t draw_code(Random *random, uint32_t range)
{
    uint32_t codes = 2;
    while (codes < range)
        codes *= 2;
    return random_below(random, codes);
}

static Gene *draw_genomes(Random *random, const Shape *shape, uint32_t size)
{
    Gene *genomes = allocate((size_t)size * shape->stride, sizeof *genomes);
    for (size_t i = 0; i < size; i++)
        for (uint32_t gene = 0; gene < shape->genes; gene++) {
            /* Genome 1 stays in state 0, which fills single counters to the brim. */
            uint32_t next = i == 1 ? 0 : draw_code(random, shape->states);
            genomes[i * shape->stride + gene] = gene_with_output(next, draw_code(random, shape->codes));
        }
    return genomes;
}

static void score(const Objective *objective, const Kernel *kernel, Gene *genomes, uint32_t size,
                  uint64_t *losses)
{
    Scorer *scorer = scorer_new(objective, &(KernelChoice){kernel, true}, size);
    /* The first call leaves traces that the second must not see. */
    scorer_run(scorer, genomes + (size_t)(size - 1) * objective->shape.stride, 1, losses);
    scorer_run(scorer, genomes, size, losses);
    /* A few genomes by themselves take another path. */
    if (size > FEW_GENOMES)
        scorer_run(scorer, genomes + (size_t)(size - FEW_GENOMES) * objective->shape.stride, FEW_GENOMES,
                   losses + size - FEW_GENOMES);
    scorer_free(scorer);
}

int main(void)
{
    Random random = {1}, digest = {0};
    Arrays *arrays = allocate(1, sizeof *arrays);
    uint32_t failures = 0, covered[8] = {0};
    for (uint32_t round = 0; round < ROUNDS; round++) {
        Tape *tape = draw_tape(&random, arrays, round >= LONG_FROM_ROUND);
        uint32_t states = PICK(&random, 1, 2, 3, 7, 8, 15, 16, 16, 17, 25, 31, 42, 64, 65, 128, 300);
        if (round >= LONG_FROM_ROUND)
            states = states % 16 + 1;
        uint32_t size = PICK(&random, 1, 7, 33, MAX_GENOMES);
        Objective *objective = objective_new(tape, states, round % 4, round % 8 < 4);
        Gene *genomes = draw_genomes(&random, &objective->shape, size);
        uint64_t expected[MAX_GENOMES] = {0}, losses[MAX_GENOMES];
        size_t genes = (size_t)size * objective->shape.stride;
        Gene *copy = allocate(genes, sizeof *copy);
        for (size_t k = 0; kernel_at(k); k++) {
            memcpy(copy, genomes, genes * sizeof *copy);
            score(objective, kernel_at(k), copy, size, k ? losses : expected);
            covered[k] += kernel_at(k)->cost(objective, objective->counts_outputs) > 0;
            if (k && memcmp(losses, expected, size * sizeof *losses) != 0) {
                printf("round %u: %s differs from plain in %s\n", round, kernel_at(k)->name,
                       fitness_name(objective->fitness));
                failures++;
            }
        }
        for (uint32_t i = 0; i < size; i++)
            digest.state = random_next(&digest) + expected[i];
        free(copy);
        free(genomes);
        objective_free(objective);
        tape_free(tape);
    }
    free(arrays);
    for (size_t k = 0; kernel_at(k); k++) {
        printf("%s: %u of %d shapes\n", kernel_at(k)->name, covered[k], ROUNDS);
        failures += covered[k] < ROUNDS / 3;
    }
    if (digest.state != expected_digest)
        printf("the losses' digest is 0x%" PRIx64 ", not 0x%" PRIx64 "\n", digest.state, expected_digest);
    return failures || digest.state != expected_digest;
}
