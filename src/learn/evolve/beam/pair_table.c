#include "learn/evolve/beam/pair_table.h"

#include "learn/evolve/constants.h"

#include <string.h>

enum { LIMB_BYTES = LIMB_BITS / 8, MOST_COLUMNS = LARGEST_CORE + PAIR_LANES };

typedef uint8_t Lanes __attribute__((vector_size(32), aligned(1), may_alias));
typedef uint16_t LanePairs __attribute__((vector_size(32), aligned(1), may_alias));

struct PairWork {
    /* For each state, the set of tails whose ending leads from it to where a word with that label stops. They
     * are stored by limb, then slot; and once they are complete by byte, then state. */
    uint64_t *sets;
    size_t columns, room; /* the states and at least one empty set, now and at most */
    uint32_t slots[MOST_COLUMNS];
    uint32_t lengths;             /* no word stops with a longer ending */
    Tail *stopped;                /* by state: the tails of the words that stop there, each once */
    uint32_t first[MOST_COLUMNS]; /* by state, and one more: where those begin */
    /* By input, then inner state; one past the last state where no word goes. */
    uint32_t targets[MOST_CORE_INPUTS][LARGEST_CORE];
};

PairTable *pair_table_new(const Endings *endings)
{
    PairWork *scratch = g_new(PairWork, 1);
    scratch->sets = NULL;
    scratch->room = 0;
    scratch->stopped = g_new(Tail, endings->mass[0] + 1);
    PairTable *table = g_new(PairTable, 1);
    *table = (PairTable){.scratch = scratch};
    return table;
}

void pair_table_free(PairTable *table)
{
    g_free(table->scratch->sets);
    g_free(table->scratch->stopped);
    g_free(table->scratch);
    g_free(table->cells);
    g_free(table);
}

static void make_room(PairTable *table, const Core *core)
{
    const Endings *endings = core->endings;
    PairWork *scratch = table->scratch;
    size_t columns = scratch->columns = (size_t)(core->size / PAIR_LANES + 1) * PAIR_LANES;
    table->stride = columns;
    if (scratch->room < columns) {
        scratch->room = columns;
        g_free(scratch->sets);
        g_free(table->cells);
        scratch->sets = g_new0(uint64_t, columns * (endings->start[endings->lengths] / LIMB_BITS));
        table->cells = g_new0(PairEvidence, columns * columns);
    }
    for (uint32_t state = 0; state <= core->size; state++)
        scratch->slots[state] = state % LIMB_BYTES * (columns / LIMB_BYTES) + state / LIMB_BYTES;
    for (uint32_t input = 0; input < endings->inputs; input++)
        for (size_t state = 0; state < core->inner; state++)
            scratch->targets[input][state] = MIN(core->next[state * endings->inputs + input], core->size);
}

/* Enters the words that stop at each state. Returns false if two that meet have different labels. */
static bool stop_words(PairTable *table, const Core *core)
{
    const Endings *endings = core->endings;
    PairWork *scratch = table->scratch;
    size_t columns = scratch->columns;
    bool clashes = false;
    Tail *stopped = scratch->stopped, longest = 0;
    table->evidence = 0;
    for (uint32_t state = 0; state < core->size; state++) {
        scratch->first[state] = stopped - scratch->stopped;
        uint64_t *set = &scratch->sets[scratch->slots[state]];
        for (uint32_t i = core->states[state].latest; i != NONE; i = core->members[i].earlier) {
            uint32_t node = core->members[i].node;
            const Tail *tail = &endings->tails[endings->first[node]];
            const Tail *end = state < core->inner ? tail + (endings->prefixes->label[node] != NONE)
                                                  : &endings->tails[endings->first[node + 1]];
            longest = MAX(longest, tail < end ? end[-1] : 0);
            for (; tail < end; tail++) {
                Tail own = *tail;
                uint64_t *limb = &set[own / LIMB_BITS * columns], before = *limb;
                *limb = before | UINT64_C(1) << own % LIMB_BITS;
                if (G_LIKELY(!(before >> (own % LIMB_BITS & ~1U) & 3))) {
                    *stopped++ = own;
                    continue;
                }
                clashes |= *limb != before;
                table->evidence += (Bits)endings->evidence[own] * (BIT / PAIR_BIT);
            }
        }
    }
    scratch->first[core->size] = stopped - scratch->stopped;
    for (scratch->lengths = 1; endings->start[scratch->lengths] <= longest;)
        scratch->lengths++;
    return !clashes;
}

/* An inner state has the tails of its successors, with the input in front. */
static void lengthen(PairWork *scratch, const Core *core)
{
    const Endings *endings = core->endings;
    size_t columns = scratch->columns, inner = core->inner;
    for (uint32_t length = 0; length + 1 < scratch->lengths; length++)
        for (uint32_t input = 0; input < endings->inputs; input++) {
            Tail longer = endings->start[length + 1] + input * endings->span[length];
            size_t end = (endings->span[length] + LIMB_BITS - 1) / LIMB_BITS * columns;
            const uint64_t *shorter_sets = &scratch->sets[endings->start[length] / LIMB_BITS * columns];
            uint64_t *longer_sets = &scratch->sets[longer / LIMB_BITS * columns];
            for (size_t state = 0; state < inner; state++) {
                const uint64_t *from = &shorter_sets[scratch->slots[scratch->targets[input][state]]];
                uint64_t *to = &longer_sets[scratch->slots[state]];
                for (size_t limb = 0; limb < end; limb += columns)
                    to[limb] |= from[limb] << longer % LIMB_BITS;
            }
        }
}

/* Transposes the bytes of each eight states' limbs. The slots are such that this leaves the states in order.
 */
static void split_limbs(uint64_t *sets, size_t columns)
{
    static const uint64_t masks[] = {0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};
    size_t stride = columns / LIMB_BYTES;
#pragma GCC ivdep
    for (size_t eight = 0; eight < stride; eight++) {
        uint64_t limbs[LIMB_BYTES];
        for (size_t i = 0; i < LIMB_BYTES; i++)
            limbs[i] = sets[i * stride + eight];
#pragma GCC unroll 3
        for (size_t step = 0; step < G_N_ELEMENTS(masks); step++)
#pragma GCC unroll 8
            for (size_t i = 0; i < LIMB_BYTES; i++) {
                size_t other = i | 1U << step;
                uint64_t swapped = other == i ? 0 : (limbs[i] >> (8 << step) ^ limbs[other]) & masks[step];
                limbs[i] ^= swapped << (8 << step);
                limbs[other] ^= swapped;
            }
        for (size_t i = 0; i < LIMB_BYTES; i++)
            sets[i * stride + eight] = GUINT64_TO_LE(limbs[i]);
    }
}

/* Its evidence with PAIR_LANES states from `first`. A sum that overflows has had its top bit set on the way.
 */
static void fill_leaf(PairTable *table, const Endings *endings, uint32_t leaf, size_t first)
{
    const PairWork *scratch = table->scratch;
    enum { VECTORS = PAIR_LANES / sizeof(Lanes), EACH_BYTE = 0x0101 };
    Lanes sums[VECTORS] = {0}, overflows[VECTORS] = {0}, clashes[VECTORS] = {0};
    for (uint32_t i = scratch->first[leaf]; i < scratch->first[leaf + 1]; i++) {
        Tail tail = scratch->stopped[i];
        const LanePairs *sets = (LanePairs *)((uint8_t *)scratch->sets + tail / 8 * scratch->columns + first);
        for (size_t j = 0; j < VECTORS; j++) {
            sums[j] += (Lanes)((sets[j] >> tail % 8 & EACH_BYTE) * endings->evidence[tail]);
            overflows[j] |= sums[j];
            clashes[j] |= (Lanes)(sets[j] >> (tail % 8 ^ 1));
        }
    }
    Lanes *row = (Lanes *)&pair_table_row(table, leaf)[first];
    for (size_t j = 0; j < VECTORS; j++)
        row[j] = ((sums[j] | -(overflows[j] >> 7)) & SUREST_PAIR) | -(clashes[j] & 1);
}

/* A conflict stays one. */
static PairEvidence sum_of(PairEvidence first, PairEvidence second)
{
    PairEvidence sum = first + second, capped = MIN(sum, SUREST_PAIR), greater = MAX(first, second);
    return MAX(capped, greater);
}

/* Two inner states show what their own labels and their successors do. Where both successors come later in
 * this order, they count as nothing. */
static void fill_inner(PairTable *table, const Endings *endings, const PairEvidence labels[2][MOST_COLUMNS],
                       uint32_t state)
{
    const PairWork *scratch = table->scratch;
    PairEvidence sums[MOST_COLUMNS], cells[MOST_COLUMNS];
    size_t end = (size_t)(state / PAIR_LANES + 1) * PAIR_LANES;
    memset(sums, 0, end);
    memset(cells, 0, end);
    if (scratch->first[state] < scratch->first[state + 1])
        memcpy(sums, labels[scratch->stopped[scratch->first[state]]], state);
    for (uint32_t input = 0; input < endings->inputs; input++) {
        const uint32_t *targets = scratch->targets[input];
        const PairEvidence *onward = pair_table_row(table, targets[state]);
#pragma GCC unroll 4
        for (size_t other = 0; other < state; other++)
            cells[other] = onward[targets[other]];
        for (size_t other = 0; other < end; other++)
            sums[other] = sum_of(sums[other], cells[other]);
    }
    memcpy(pair_table_row(table, state), sums, state);
}

static void mirror_row(PairTable *table, size_t state)
{
    const PairEvidence *row = pair_table_row(table, state);
    PairEvidence *column = &table->cells[state];
#pragma GCC unroll 4
    for (size_t other = 0, stride = table->stride; other < state; other++)
        column[other * stride] = row[other];
    column[state * table->stride] = 0;
}

static void fill_cells(PairTable *table, const Core *core)
{
    const PairWork *scratch = table->scratch;
    memset(table->cells, 0, (core->size + 1) * table->stride);
    for (uint32_t leaf = core->inner; leaf < core->size; leaf++) {
        for (size_t first = 0; first < leaf; first += PAIR_LANES)
            fill_leaf(table, core->endings, leaf, first);
        mirror_row(table, leaf);
    }
    PairEvidence labels[2][MOST_COLUMNS]; /* by label: its evidence with each inner state's own */
    for (uint32_t state = 0; state < core->inner; state++) {
        labels[false][state] = labels[true][state] = 0;
        if (scratch->first[state] < scratch->first[state + 1]) {
            Tail own = scratch->stopped[scratch->first[state]];
            labels[own][state] = core->endings->evidence[own];
            labels[!own][state] = PAIR_CONFLICT;
        }
    }
    for (uint32_t state = core->inner; state--;) {
        fill_inner(table, core->endings, labels, state);
        mirror_row(table, state);
    }
}

static bool fill(PairTable *table, const Core *core)
{
    const Endings *endings = core->endings;
    PairWork *scratch = table->scratch;
    make_room(table, core);
    bool consistent = stop_words(table, core);
    size_t columns = scratch->columns, limbs = endings->start[scratch->lengths] / LIMB_BITS;
    table->work = 8 * (uint64_t)core->member_count + endings->mass[0];
    if (consistent) {
        lengthen(scratch, core);
        for (size_t limb = 0; limb < limbs; limb++)
            split_limbs(&scratch->sets[limb * columns], columns);
        fill_cells(table, core);
        table->work += columns * (limbs / 3 + endings->mass[0] / PAIR_LANES + columns / 8);
    }
    memset(scratch->sets, 0, limbs * columns * sizeof *scratch->sets);
    return consistent;
}

__attribute__((flatten)) bool pair_table_fill_plain(PairTable *table, const Core *core)
{
    return fill(table, core);
}

#ifdef __x86_64__
__attribute__((target("avx2"), flatten)) static bool fill_avx2(PairTable *table, const Core *core)
{
    return fill(table, core);
}
#endif

bool pair_table_fill(PairTable *table, const Core *core)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return fill_avx2(table, core);
#endif
    return pair_table_fill_plain(table, core);
}
