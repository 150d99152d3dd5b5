#include "learn/evolve/beam/pair_table.h"

#include "learn/evolve/constants.h"

#include <string.h>

/* A set of states has a bit for each, in as many blocks as that takes. Neighbouring states lie in
 * neighbouring lanes, so that one bit of every lane is a stretch of a row of the table. */
enum { LANES = 8, LANE_BITS = 16, BLOCK_STATES = LANES * LANE_BITS, FULL_NIBBLE = 15, CACHED_ROWS = 16 };
typedef uint16_t StateBlock __attribute__((vector_size(2 * LANES), aligned(2), may_alias));

typedef struct {
    uint32_t state, input;
    uint32_t earlier; /* into the same state, or NONE */
} WayIn;

struct PairWork {
    /* Sets by tail: the states from which its ending leads to where a word with its label stops. */
    StateBlock *sets;
    size_t blocks, set_room;
    Tail tail_end;   /* no word stops with a longer ending */
    Tail *stopped;   /* by state: the tails of the words that stop there, each once */
    uint32_t *first; /* by state, and one more: where those begin */
    Tail *lengthened;
    uint32_t *latest_way; /* by state */
    WayIn *ways;
    uint32_t *targets; /* by input, then inner state; one past the last state where no word goes */
};

PairTable *pair_table_new(const Endings *endings)
{
    size_t transitions = (size_t)LARGEST_CORE * endings->inputs;
    PairWork *scratch = g_new(PairWork, 1);
    *scratch = (PairWork){
        .stopped = g_new(Tail, endings->mass[0] + 1),
        .first = g_new(uint32_t, LARGEST_CORE + 1),
        .lengthened = g_new(Tail, FARTHEST_BACK * ((size_t)endings->mass[0] + 1)),
        .latest_way = g_new(uint32_t, LARGEST_CORE),
        .ways = g_new(WayIn, transitions),
        .targets = g_new(uint32_t, transitions),
    };
    PairTable *table = g_new(PairTable, 1);
    *table = (PairTable){.cells = g_new0(int16_t, (LARGEST_CORE + 1) * (size_t)(LARGEST_CORE + 4 * LANES)),
                         .scratch = scratch};
    return table;
}

void pair_table_free(PairTable *table)
{
    PairWork *scratch = table->scratch;
    g_free(scratch->sets);
    g_free(scratch->stopped);
    g_free(scratch->first);
    g_free(scratch->lengthened);
    g_free(scratch->latest_way);
    g_free(scratch->ways);
    g_free(scratch->targets);
    g_free(scratch);
    g_free(table->cells);
    g_free(table);
}

/* The state's lane in the first set. */
static uint16_t *lane_of(const PairWork *scratch, uint32_t state)
{
    return (uint16_t *)&scratch->sets[state / BLOCK_STATES] + state % LANES;
}

static uint16_t bit_of(uint32_t state)
{
    return 1U << state / LANES % LANE_BITS;
}

/* Enters the words that stop at each state. Returns false if two that meet have different labels. */
static bool stop_words(PairTable *table, const Core *core)
{
    const Endings *endings = core->endings;
    PairWork *scratch = table->scratch;
    size_t lanes = scratch->blocks * LANES;
    uint32_t count = 0, clashes = 0, met = 0, met_accepted = 0;
    Tail *stopped = scratch->stopped, longest = 0;
    for (uint32_t state = 0; state < core->size; state++) {
        scratch->first[state] = count;
        uint16_t *lane = lane_of(scratch, state), bit = bit_of(state);
        for (uint32_t i = core->states[state].latest; i != NONE; i = core->members[i].earlier) {
            uint32_t node = core->members[i].node;
            const Tail *tail = &endings->tails[endings->first[node]];
            const Tail *end = state < core->inner ? tail + (endings->prefixes->label[node] != NONE)
                                                  : &endings->tails[endings->first[node + 1]];
            for (; tail < end; tail++) {
                Tail own = *tail;
                bool meets = lane[own * lanes] & bit;
                clashes |= lane[(own ^ 1) * lanes] & bit;
                lane[own * lanes] |= bit;
                met += meets;
                met_accepted += meets & own;
                longest = MAX(longest, own);
                stopped[count] = own;
                count += !meets;
            }
        }
    }
    scratch->first[core->size] = count;
    scratch->tail_end = endings->length_end[longest / 2];
    table->evidence = ((Bits)(met - met_accepted) * endings->evidence[false] +
                       (Bits)met_accepted * endings->evidence[true]) *
                      (BIT / PAIR_BIT);
    return !clashes;
}

static void list_transitions(PairWork *scratch, const Core *core)
{
    uint32_t inputs = core->endings->inputs;
    memset(scratch->latest_way, 0xff, core->size * sizeof *scratch->latest_way);
    for (uint32_t state = 0, way = 0; state < core->inner; state++)
        for (uint32_t input = 0; input < inputs; input++, way++) {
            uint32_t target = core->next[way];
            scratch->targets[input * core->inner + state] = MIN(target, core->size);
            if (target == NONE)
                continue;
            scratch->ways[way] = (WayIn){state, input, scratch->latest_way[target]};
            scratch->latest_way[target] = way;
        }
}

/* Tails that lead from `state` to a stopped word lead there from the states before it too, with one more
 * input in front. `room` has space for `steps` more lists. */
static void lengthen(PairTable *table, const Endings *endings, uint32_t state, const Tail *tails,
                     uint32_t count, Tail *room, uint32_t steps)
{
    const PairWork *scratch = table->scratch;
    size_t lanes = scratch->blocks * LANES;
    Tail end = scratch->tail_end;
    for (uint32_t i = scratch->latest_way[state]; i != NONE; i = scratch->ways[i].earlier) {
        WayIn way = scratch->ways[i];
        const Tail *longer = &endings->longer[2 * (size_t)endings->count * way.input];
        uint16_t *lane = lane_of(scratch, way.state), bit = bit_of(way.state);
        uint32_t kept = 0;
        for (uint32_t j = 0; j < count; j++) {
            Tail tail = longer[tails[j]];
            room[kept] = tail;
            kept += tail < end;
        }
        for (uint32_t j = 0; j < kept; j++)
            lane[room[j] * lanes] |= bit;
        table->work += count + 8;
        if (kept && steps > 1)
            lengthen(table, endings, way.state, room, kept, room + kept, steps - 1);
    }
}

static inline StateBlock at_most(StateBlock values, int16_t most)
{
    int16_t lanes[LANES];
    memcpy(lanes, &values, sizeof lanes);
    for (int lane = 0; lane < LANES; lane++)
        lanes[lane] = MIN(lanes[lane], most);
    memcpy(&values, lanes, sizeof lanes);
    return values;
}

/* Adds up one block of the tails' sets, which have one label, in counters of four bits. Returns the states
 * that lead to the other label. */
static inline StateBlock count_meetings(const StateBlock *sets, size_t blocks, const Tail *tails,
                                        uint32_t count, uint16_t evidence, StateBlock *sums)
{
    StateBlock clashes = {0};
    for (uint32_t i = 0; i < count;) {
        StateBlock nibbles[4] = {0};
        for (uint32_t end = MIN(i + FULL_NIBBLE, count); i < end; i++) {
            StateBlock set = sets[tails[i] * blocks];
            clashes |= sets[(tails[i] ^ 1) * blocks];
            for (int bit = 0; bit < 4; bit++)
                nibbles[bit] += set >> bit & 0x1111;
        }
#pragma GCC unroll 16
        for (int bit = 0; bit < LANE_BITS; bit++)
            sums[bit] =
                at_most(sums[bit] + (nibbles[bit % 4] >> (bit & ~3) & FULL_NIBBLE) * evidence, SUREST_PAIR);
    }
    return clashes;
}

static void fill_leaf(PairTable *table, const Endings *endings, uint32_t leaf)
{
    const PairWork *scratch = table->scratch;
    uint32_t count = scratch->first[leaf + 1] - scratch->first[leaf], rejected = 0, first_accepted = count;
    Tail *sorted = scratch->lengthened;
    for (const Tail *tail = &scratch->stopped[scratch->first[leaf]]; rejected < first_accepted; tail++) {
        sorted[rejected] = sorted[first_accepted - 1] = *tail;
        first_accepted -= *tail % 2;
        rejected += 1 - *tail % 2;
    }
    StateBlock *row = (StateBlock *)pair_table_row(table, leaf);
    for (size_t block = 0, blocks = scratch->blocks; block < blocks; block++) {
        const StateBlock *sets = &scratch->sets[block];
        StateBlock sums[LANE_BITS] = {0};
        StateBlock clashes =
            count_meetings(sets, blocks, sorted, rejected, endings->evidence[false], sums) |
            count_meetings(sets, blocks, sorted + rejected, count - rejected, endings->evidence[true], sums);
#pragma GCC unroll 16
        for (int bit = 0; bit < LANE_BITS; bit++)
            *row++ = sums[bit] | -(clashes >> bit & 1);
    }
    pair_table_row(table, leaf)[leaf] = 0;
}

/* Two inner states show what their own labels and their successors do. Where both successors come later in
 * this order, they count as nothing. */
static void fill_inner(PairTable *table, const Core *core, const int16_t *accepts, uint32_t state)
{
    const Endings *endings = core->endings;
    int16_t *restrict row = pair_table_row(table, state);
    int16_t sums[LARGEST_CORE], own = accepts[state];
    int16_t agreeing = own < 0 ? 0 : endings->evidence[own], differing = own < 0 ? 0 : PAIR_CONFLICT;
    for (uint32_t other = 0; other < state; other++)
        sums[other] = accepts[other] < 0 ? 0 : accepts[other] == own ? agreeing : differing;
    for (uint32_t input = 0; input < endings->inputs; input++) {
        const uint32_t *targets = &table->scratch->targets[input * core->inner];
        const int16_t *onward = pair_table_row(table, targets[state]);
        int16_t cells[LARGEST_CORE];
        for (uint32_t other = 0; other < state; other++)
            cells[other] = onward[targets[other]];
        for (uint32_t other = 0; other < state; other++) {
            int16_t sum = sums[other] + cells[other];
            sums[other] = (sums[other] | cells[other]) < 0 ? PAIR_CONFLICT : MIN(sum, SUREST_PAIR);
        }
    }
    memcpy(row, sums, state * sizeof *row);
    for (uint32_t other = 0; other < state; other++)
        pair_table_row(table, other)[state] = sums[other];
}

static void fill_cells(PairTable *table, const Core *core)
{
    const PairWork *scratch = table->scratch;
    for (uint32_t leaf = core->inner; leaf < core->size; leaf++) {
        fill_leaf(table, core->endings, leaf);
        pair_table_row(table, leaf)[core->size] = 0;
    }
    memset(pair_table_row(table, core->size), 0, (core->size + 1) * sizeof *table->cells);
    for (uint32_t first = 0; first < core->inner; first += CACHED_ROWS)
        for (uint32_t leaf = core->inner; leaf <= core->size; leaf++)
            for (uint32_t state = first; state < MIN(first + CACHED_ROWS, core->inner); state++)
                pair_table_row(table, state)[leaf] = pair_table_row(table, leaf)[state];
    int16_t accepts[LARGEST_CORE];
    for (uint32_t state = 0; state < core->inner; state++) {
        int16_t *row = pair_table_row(table, state);
        memset(row, 0, core->inner * sizeof *row);
        uint32_t first = scratch->first[state];
        accepts[state] = (int16_t)(first < scratch->first[state + 1] ? (int)scratch->stopped[first] : -1);
    }
    for (uint32_t state = core->inner; state--;)
        fill_inner(table, core, accepts, state);
}

bool pair_table_fill(PairTable *table, const Core *core)
{
    const Endings *endings = core->endings;
    PairWork *scratch = table->scratch;
    scratch->blocks = (core->size + BLOCK_STATES - 1) / BLOCK_STATES;
    /* Rows a power of two apart would crowd each other out of the cache. */
    table->stride = scratch->blocks * BLOCK_STATES + 4 * LANES;
    if (scratch->set_room < 2 * scratch->blocks * endings->count) {
        scratch->set_room = 2 * scratch->blocks * endings->count;
        g_free(scratch->sets);
        scratch->sets = g_new0(StateBlock, scratch->set_room);
    }
    bool consistent = stop_words(table, core);
    uint32_t stopped = scratch->first[core->size];
    table->work = 8 * (uint64_t)core->member_count + 2 * (uint64_t)endings->mass[0] +
                  scratch->tail_end * scratch->blocks / 4;
    if (consistent) {
        list_transitions(scratch, core);
        for (uint32_t state = 0; state < core->size; state++)
            lengthen(table, endings, state, &scratch->stopped[scratch->first[state]],
                     scratch->first[state + 1] - scratch->first[state], scratch->lengthened, FARTHEST_BACK);
        fill_cells(table, core);
        table->work += 2 * scratch->blocks * stopped + (uint64_t)core->size * core->size / 2;
    }
    memset(scratch->sets, 0, scratch->tail_end * scratch->blocks * sizeof(StateBlock));
    return consistent;
}
