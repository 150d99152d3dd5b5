#include "learn/ga/kernel/vector.h"

#include "learn/ga/kernel/allocate.h"
#include "learn/ga/kernel/count_losses.h"
#include "learn/ga/kernel/tally_run.h"

enum {
    WIDTH = VECTOR_BYTES,
    MAX_BLOCKS = 8,
    MAX_GENES = MAX_BLOCKS * GROUP_BYTES,
    MAX_COUNTS = 1 << 14,
    SPARE_ROWS = 1 << 16, /* rows allowed however empty their lanes are */
    SIDE_BY_SIDE = 4,     /* vectors that are stepped together, to hide their latency */
    ROWS_PER_SUM = 31,    /* of up to 8 wrong bits each, to fit a byte */
    ROWS_PER_WALK = 16,   /* with the same tables in registers */
    /* So few genomes, as are left over from 100, fit several steps into a vector. */
    FEW = SIDE_BY_SIDE,
};

/* A byte for each gene of GROUPS genomes. Each block of 16 is stored XORed with the one before it. */
typedef struct {
    Bytes block[MAX_BLOCKS];
} Table;

typedef struct {
    const Objective *objective;
    Lanes *lanes;
    uint32_t blocks;
    uint8_t *sorted; /* for each step of a chunk, the state of every genome */
    Bytes *visited;  /* by row of a walk, and table */
    uint32_t *counts;
    uint8_t row_start[MAX_GENES]; /* by gene: the first gene of its state */
    uint8_t by_input[MAX_GENES];  /* the genes, in the order of their inputs and then their states */
} Workspace;

/* One shuffle must be able to map every state. A prefix's end would not be known in the lanes after it. */
static bool cuts_sequences(const Objective *objective, bool counting)
{
    return objective->shape.states <= GROUP_BYTES && (counting || objective->fitness != FITNESS_PREFIX) &&
           lanes_gain_from_cuts(objective->tape);
}

static uint64_t cost(const Objective *objective, bool counting)
{
    const Tape *tape = objective->tape;
    const Shape *shape = &objective->shape;
    bool cut = cuts_sequences(objective, counting);
    uint64_t rows = lanes_estimate_rows(tape, cut), blocks = shape->stride / GROUP_BYTES;
    if (blocks > MAX_BLOCKS || rows > tape->steps / 4 + SPARE_ROWS)
        return 0;
    /* In vector operations, of which about three run in a cycle. */
    uint64_t operations = (40 * blocks + (cut ? tape->steps : 0)) / GROUPS;
    if (!counting)
        return shape->codes <= 256 ? 1 + (operations + rows * (3 + 5 * blocks) / GROUPS) / 3 : 0;
    if (objective_counts(objective) > MAX_COUNTS)
        return 0;
    operations += rows * (8 + 3 * blocks) / GROUPS;
    operations += (uint64_t)tape->known * 20 * ((shape->states + GROUP_BYTES - 1) / GROUP_BYTES) / WIDTH;
    operations += objective_counts(objective) * (rows / CHUNK_ROWS + 3) * 16 / WIDTH;
    return 1 + operations / 3;
}

static void *open_vector(const Objective *objective, bool counting)
{
    Workspace *workspace = allocate(1, sizeof *workspace);
    workspace->objective = objective;
    workspace->lanes = lanes_new(objective->tape, counting, cuts_sequences(objective, counting));
    workspace->blocks = objective->shape.stride / GROUP_BYTES;
    for (uint32_t gene = 0, inputs = objective->shape.inputs; gene < objective->shape.genes; gene++) {
        workspace->row_start[gene] = (uint8_t)(gene - gene % inputs);
        workspace->by_input[gene % inputs * objective->shape.states + gene / inputs] = (uint8_t)gene;
    }
    if (counting) {
        uint32_t known = objective->tape->known;
        workspace->sorted = allocate((known < CHUNK_STEPS ? known : CHUNK_STEPS) + 1, sizeof(Bytes));
        workspace->visited = allocate((size_t)ROWS_PER_WALK * LANES, sizeof(Bytes));
        workspace->counts = allocate(objective_counts(objective) * WIDTH, sizeof *workspace->counts);
    }
    return workspace;
}

static void close_vector(void *memory)
{
    Workspace *workspace = memory;
    lanes_free(workspace->lanes);
    free(workspace->sorted);
    free(workspace->visited);
    free(workspace->counts);
    free(workspace);
}

/* Blocks past the index's own give 0, and the differences up to there add up to its entry. */
ALWAYS_INLINE Bytes look_up(const Table *table, uint32_t blocks, Bytes index)
{
    Bytes entry = bytes_shuffle(table->block[0], index);
    for (uint32_t block = 1; block < blocks; block++) {
        index -= GROUP_BYTES;
        entry ^= bytes_shuffle(table->block[block], index);
    }
    return entry;
}

/* Multiplies bytes whose products fit a byte. */
ALWAYS_INLINE Bytes times(Bytes bytes, uint32_t factor)
{
    return (Bytes)((BytePairs)bytes * (uint16_t)factor);
}

/* Loads the codes at `shift` of genomes `first`, `first + pitch` and so on, wrapped into `range` and
 * multiplied by `factor`. Genome 0 stands in for those past `size`. */
ALWAYS_INLINE void load_table(Table *table, uint32_t blocks, const Gene *genomes, uint32_t size,
                              uint32_t first, uint32_t pitch, uint32_t shift, uint32_t range, uint32_t factor)
{
    const Gene *genome[GROUPS];
    for (uint32_t group = 0; group < GROUPS; group++, first += pitch)
        genome[group] = genomes + (size_t)(first < size ? first : 0) * blocks * GROUP_BYTES;
    Bytes previous = {0};
    for (size_t block = 0, gene = 0; block < blocks; block++, gene += GROUP_BYTES) {
        Bytes codes =
            bytes_narrow(counts_gather(genome, gene) >> shift, counts_gather(genome, gene + 4) >> shift,
                         counts_gather(genome, gene + 8) >> shift, counts_gather(genome, gene + 12) >> shift);
        codes = times(bytes_min(codes, codes - (uint8_t)range), factor);
        table->block[block] = codes ^ previous;
        previous = codes;
    }
}

/* Entry i becomes what entry `source[i]` was. */
ALWAYS_INLINE void rearrange(Table *table, uint32_t blocks, const uint8_t *source)
{
    Table before;
    for (size_t block = 0; block < blocks; block++)
        before.block[block] = table->block[block];
    Bytes previous = {0};
    for (size_t block = 0; block < blocks; block++) {
        Bytes codes = look_up(&before, blocks, bytes_repeat(source + block * GROUP_BYTES));
        table->block[block] = codes ^ previous;
        previous = codes;
    }
}

static const uint8_t IN_ORDER[GROUP_BYTES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

/* For each word of the approach, and SIDE_BY_SIDE tables of next states: where it takes each state. */
ALWAYS_INLINE void tabulate_words(const Workspace *workspace, const Table *next, Bytes (*after)[SIDE_BY_SIDE])
{
    uint32_t inputs = workspace->objective->shape.inputs, words = workspace->lanes->approach->words;
    Bytes last_state = (Bytes){0} + (uint8_t)(workspace->objective->shape.states - 1);
    Bytes row_start = times(bytes_min(bytes_repeat(IN_ORDER), last_state), inputs);
    for (uint32_t i = 0; i < SIDE_BY_SIDE; i++) {
        after[0][i] = bytes_repeat(IN_ORDER);
        after[words][i] = (Bytes){0};
        for (uint32_t input = 0; input < inputs; input++)
            after[input + 1][i] = look_up(&next[i], workspace->blocks, row_start + (uint8_t)input);
    }
    for (uint32_t word = inputs + 1, shorter = 1; word < words; shorter++)
        for (uint32_t input = 0; input < inputs && word < words; input++, word++)
#pragma GCC unroll 4
            for (uint32_t i = 0; i < SIDE_BY_SIDE; i++)
                after[word][i] = bytes_shuffle(after[input + 1][i], after[shorter][i]);
}

/* The state in which each lane begins, for SIDE_BY_SIDE tables of next states, into zeroed vectors. */
static void approach_lanes(const Workspace *workspace, const Table *next, Bytes *first_states)
{
    const Approach *approach = workspace->lanes->approach;
    Bytes after[MAX_WORDS + 1][SIDE_BY_SIDE], state[SIDE_BY_SIDE] = {0};
    tabulate_words(workspace, next, after);
    const uint8_t *word = approach->word;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        /* Two words are composed first, so that only every other shuffle waits for the state. */
        for (; word < approach->word + approach->end[lane]; word += 2)
#pragma GCC unroll 4
            for (uint32_t i = 0; i < SIDE_BY_SIDE; i++)
                state[i] = bytes_shuffle(bytes_shuffle(after[word[1]][i], after[word[0]][i]), state[i]);
        Bytes here = (Bytes)(bytes_repeat(IN_ORDER) == (uint8_t)lane);
#pragma GCC unroll 4
        for (uint32_t i = 0; i < SIDE_BY_SIDE; i++)
            first_states[i] |= state[i] & here;
    }
}

ALWAYS_INLINE Bytes count_bits(Bytes bytes)
{
    static const uint8_t in_nibble[GROUP_BYTES] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    Bytes table = bytes_repeat(in_nibble);
    return bytes_shuffle(table, bytes & NIBBLE_MAX) + bytes_shuffle(table, bytes >> 4);
}

typedef enum { BY_SYMBOL, BY_BIT, BY_PREFIX } Comparison;

/* Scores SIDE_BY_SIDE * GROUPS genomes. */
ALWAYS_INLINE void compare_some(const Workspace *workspace, uint32_t blocks, Comparison comparison,
                                const Gene *genomes, uint32_t size, uint64_t *losses)
{
    const Shape *shape = &workspace->objective->shape;
    Table next[SIDE_BY_SIDE], output[SIDE_BY_SIDE];
    for (uint32_t i = 0; i < SIDE_BY_SIDE; i++) {
        load_table(&next[i], blocks, genomes, size, i * GROUPS, 1, 0, shape->states, shape->inputs);
        load_table(&output[i], blocks, genomes, size, i * GROUPS, 1, GENE_OUTPUT_SHIFT, shape->codes, 1);
        /* Every transition of a Moore state gets the state's output, so that both kinds are looked up alike.
         */
        if (shape->columns < shape->inputs)
            rearrange(&output[i], blocks, workspace->row_start);
    }
    Bytes row_start[SIDE_BY_SIDE] = {0}, failed[SIDE_BY_SIDE] = {0};
    if (workspace->lanes->approach) {
        Table next_state[SIDE_BY_SIDE];
        Bytes state[SIDE_BY_SIDE] = {0};
        for (uint32_t i = 0; i < SIDE_BY_SIDE; i++)
            load_table(&next_state[i], blocks, genomes, size, i * GROUPS, 1, 0, shape->states, 1);
        approach_lanes(workspace, next_state, state);
        for (uint32_t i = 0; i < SIDE_BY_SIDE; i++)
            row_start[i] = times(state[i], shape->inputs);
    }
    Sums total[SIDE_BY_SIDE] = {0};
    for (const LaneRow *row = workspace->lanes->row, *end = row + workspace->lanes->rows; row < end;) {
        Bytes wrong[SIDE_BY_SIDE] = {0};
        for (const LaneRow *pause = end - row > ROWS_PER_SUM ? row + ROWS_PER_SUM : end; row < pause; row++) {
            Bytes input = bytes_repeat(row->input), continues = bytes_repeat(row->continues);
            Bytes known = bytes_repeat(row->known), expected = bytes_repeat(row->expected);
#pragma GCC unroll 4
            for (uint32_t i = 0; i < SIDE_BY_SIDE; i++) {
                Bytes gene = (row_start[i] & continues) + input;
                Bytes difference = look_up(&output[i], blocks, gene) ^ expected;
                row_start[i] = look_up(&next[i], blocks, gene);
                if (comparison == BY_PREFIX)
                    difference = failed[i] = (failed[i] & continues) | (difference & known);
                wrong[i] +=
                    comparison == BY_BIT ? count_bits(difference & known) : bytes_min(difference, known & 1);
            }
        }
        for (uint32_t i = 0; i < SIDE_BY_SIDE; i++)
            total[i] += bytes_sum(wrong[i]);
    }
    for (uint32_t i = 0; i < SIDE_BY_SIDE; i++)
        for (uint32_t group = 0; group < GROUPS; group++)
            *losses++ = total[i][2 * group] + total[i][2 * group + 1];
}

/* The usual numbers of blocks get loops of their own, unrolled. */
ALWAYS_INLINE void compare_by(const Workspace *workspace, Comparison comparison, const Gene *genomes,
                              uint32_t size, uint64_t *losses)
{
    if (workspace->blocks == 1)
        compare_some(workspace, 1, comparison, genomes, size, losses);
    else if (workspace->blocks == 2)
        compare_some(workspace, 2, comparison, genomes, size, losses);
    else if (workspace->blocks == 4)
        compare_some(workspace, 4, comparison, genomes, size, losses);
    else
        compare_some(workspace, workspace->blocks, comparison, genomes, size, losses);
}

static void compare(void *memory, const Gene *genomes, uint32_t size, uint64_t *losses)
{
    const Workspace *workspace = memory;
    const Objective *objective = workspace->objective;
    for (uint32_t done = 0; done < size; done += SIDE_BY_SIDE * GROUPS) {
        const Gene *first = genomes + done * objective->shape.stride;
        if (objective->fitness == FITNESS_PREFIX)
            compare_by(workspace, BY_PREFIX, first, size - done, losses + done);
        else if (objective->tape->pattern_bits)
            compare_by(workspace, BY_BIT, first, size - done, losses + done);
        else
            compare_by(workspace, BY_SYMBOL, first, size - done, losses + done);
    }
}

/* In each group, puts the first bytes of all `count` vectors first, then their second bytes, and so on. */
ALWAYS_INLINE void transpose(Bytes *rows, uint32_t count)
{
#pragma GCC unroll 4
    for (uint32_t distance = count / 2; distance; distance /= 2)
#pragma GCC unroll 16
        for (uint32_t i = 0; i < count; i++)
            if (!(i & distance)) {
                Bytes low = bytes_zip_low(rows[i], rows[i + distance]);
                rows[i + distance] = bytes_zip_high(rows[i], rows[i + distance]);
                rows[i] = low;
            }
}

/* Steps SIDE_BY_SIDE tables, ordered by input, through some rows, and notes the states in their columns of
 * `visited`. */
ALWAYS_INLINE void walk_rows(const Workspace *workspace, uint32_t blocks, const Table *next, Bytes *states,
                             const LaneRow *row, uint32_t rows, Bytes *restrict visited)
{
    uint32_t stride = workspace->objective->shape.states;
    Bytes state[SIDE_BY_SIDE];
    memcpy(state, states, sizeof state);
    for (const LaneRow *end = row + rows; row < end; row++, visited += LANES) {
        Bytes input = times(bytes_repeat(row->input), stride), continues = bytes_repeat(row->continues);
#pragma GCC unroll 4
        for (uint32_t i = 0; i < SIDE_BY_SIDE; i++) {
            Bytes from = visited[i] = state[i] & continues;
            state[i] = look_up(&next[i], blocks, from + input);
        }
    }
    memcpy(states, state, sizeof state);
}

/* Transposed, a step's states lie side by side in `width` bytes, so storing those in the right place sorts
 * the steps by event. */
ALWAYS_INLINE void sort_rows(const Bytes *visited, uint32_t rows, const uint16_t *place, size_t width,
                             uint8_t *sorted)
{
    uint32_t tables = width < LANES ? width : LANES;
    for (; rows--; visited += LANES, place += LANES) {
        Bytes steps[LANES];
#pragma GCC unroll 16
        for (uint32_t i = 0; i < tables; i++)
            steps[i] = visited[i];
        transpose(steps, tables);
#pragma GCC unroll 16
        for (uint32_t lane = 0; lane < LANES; lane++)
            memcpy(sorted + place[lane] * width,
                   (uint8_t *)&steps[lane * tables / LANES] + lane * tables % LANES, width);
    }
}

ALWAYS_INLINE void walk_chunk(const Workspace *workspace, uint32_t blocks, const Table *next, bool few,
                              Bytes *state, uint32_t first_row, uint32_t end_row)
{
    const Lanes *lanes = workspace->lanes;
    for (size_t first = first_row; first < end_row; first += ROWS_PER_WALK) {
        uint32_t rows = end_row - first < ROWS_PER_WALK ? end_row - first : ROWS_PER_WALK;
        for (uint32_t i = 0; i < (few ? FEW : LANES); i += SIDE_BY_SIDE)
            walk_rows(workspace, blocks, next + i, state + i, lanes->row + first, rows,
                      workspace->visited + i);
        if (few)
            sort_rows(workspace->visited, rows, lanes->place + first * LANES, FEW, workspace->sorted);
        else
            sort_rows(workspace->visited, rows, lanes->place + first * LANES, WIDTH, workspace->sorted);
    }
}

/* Returns the runs of the next chunk. */
static const Run *tally_chunk(const Workspace *workspace, bool few, const Run *run)
{
    uint32_t states = workspace->objective->shape.states;
    for (const uint8_t *steps = workspace->sorted; run->length; run++) {
        size_t bytes = (size_t)run->length * (few ? FEW : WIDTH), length = (bytes + WIDTH - 1) / WIDTH;
        Bytes padded[(MAX_RUN + 1) * FEW / WIDTH];
        if (few) {
            padded[length - 1] = (Bytes){0} + UINT8_MAX;
            memcpy(padded, steps, bytes);
        }
        tally_run(few ? padded : (const Bytes *)steps, length, states,
                  (Counts *)(workspace->counts + (size_t)run->event * states * WIDTH));
        steps += bytes;
    }
    return run + 1;
}

/* Each of a few genomes has been counted in every FEW-th column. */
static void gather_counts(const Workspace *workspace)
{
    for (size_t row = 0; row < objective_counts(workspace->objective); row++) {
        uint32_t *counts = workspace->counts + row * WIDTH;
        for (size_t column = FEW; column < WIDTH; column += FEW)
            for (size_t genome = 0; genome < FEW; genome++)
                counts[genome] += counts[column + genome];
    }
}

static const uint32_t *count(void *memory, const Gene *genomes, uint32_t size, uint64_t *losses)
{
    const Workspace *workspace = memory;
    const Objective *objective = workspace->objective;
    bool few = size <= FEW;
    uint32_t blocks = workspace->blocks, rows = workspace->lanes->rows, tables = few ? FEW : LANES;
    Table next[LANES];
    for (uint32_t i = 0; i < tables; i++)
        load_table(&next[i], blocks, genomes, size, i, LANES, 0, objective->shape.states, 1);
    memset(workspace->counts, 0, objective_counts(objective) * WIDTH * sizeof *workspace->counts);
    Bytes state[LANES] = {0};
    for (uint32_t i = 0; workspace->lanes->approach && i < tables; i += SIDE_BY_SIDE)
        approach_lanes(workspace, next + i, state + i);
    /* This way no multiplication lies between one state and the next. */
    for (uint32_t i = 0; i < tables; i++)
        rearrange(&next[i], blocks, workspace->by_input);
    const Run *run = workspace->lanes->runs;
    for (uint32_t first = 0; first < rows; first += CHUNK_ROWS) {
        uint32_t end = rows - first > CHUNK_ROWS ? first + CHUNK_ROWS : rows;
        if (blocks == 1)
            walk_chunk(workspace, 1, next, few, state, first, end);
        else if (blocks == 2)
            walk_chunk(workspace, 2, next, few, state, first, end);
        else if (blocks == 4)
            walk_chunk(workspace, 4, next, few, state, first, end);
        else
            walk_chunk(workspace, blocks, next, few, state, first, end);
        run = tally_chunk(workspace, few, run);
    }
    if (few)
        gather_counts(workspace);
    count_losses(objective, workspace->counts, WIDTH, size, losses);
    return workspace->counts;
}

#if defined(__AVX512BW__)
const Kernel kernel_avx512 = {"avx512", WIDTH, cost, open_vector, close_vector, count, compare};
#elif defined(__AVX2__)
const Kernel kernel_avx2 = {"avx2", WIDTH, cost, open_vector, close_vector, count, compare};
#else
const Kernel kernel_neon = {"neon", WIDTH, cost, open_vector, close_vector, count, compare};
#endif
