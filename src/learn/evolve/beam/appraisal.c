#include "learn/evolve/beam/appraisal.h"

#include "learn/evolve/beam/offers.h"
#include "learn/evolve/beam/pair_table.h"

enum {
    NO_CHANCE = -4 * SUREST_PAIR,
    PROMISE_UNITS = 64, /* in one of Bits */
};

typedef int16_t Cells __attribute__((vector_size(16), aligned(2), may_alias));
typedef uint64_t Halves __attribute__((vector_size(16)));

struct Appraiser {
    const BitTables *tables;
    uint32_t size;
    Bits merge_cost;
    Core *core;
    PairTable *table;
    Offers pairs;
    /* By evidence, from PAIR_CONFLICT on: log2 of how much likelier an undecided pair makes the labels. */
    int32_t promise[SUREST_PAIR + 2];
};

/* A pair is one state with chance 1/n, and then the labels are 2^evidence times as likely. Sure pairs count
 * for less, because they share their evidence with the pairs before and after them. */
static void fill_promises(Appraiser *self)
{
    const BitTables *tables = self->tables;
    /* 1 / ln 2. The tables are too coarse for logarithms near 0, of which there are many. */
    const uint64_t slope = 1443 * BIT * PROMISE_UNITS / 1000;
    for (int evidence = 0; evidence <= SUREST_PAIR; evidence++) {
        Bits odds = (Bits)evidence * (BIT / PAIR_BIT) - self->merge_cost;
        uint64_t lesser = chance_of_bits(tables, ABS(odds));
        /* ln(1 + x) is near 2x / (2 + x). */
        self->promise[evidence + 1] = (int32_t)(MAX(odds, 0) * PROMISE_UNITS * SURE_PROMISE_PERCENT / 100 +
                                                2 * slope * lesser / (2 * CERTAINTY + lesser));
    }
    for (int i = SUREST_PAIR + 1, neutral = self->promise[1]; i >= 0; i--)
        self->promise[i] = (i ? self->promise[i] : 0) - neutral;
}

static Bits total_promise(const Appraiser *self)
{
    const int32_t *promise = self->promise - PAIR_CONFLICT;
    int64_t sum = 0;
    for (uint32_t state = 1; state < self->core->size; state++) {
        const int16_t *row = pair_table_row(self->table, state);
#pragma GCC unroll 4
        for (uint32_t other = 0; other < state; other++)
            sum += promise[row[other]];
    }
    return sum / PROMISE_UNITS;
}

/* Lists the pairs whose merit is above `least`, the best first. Merit is evidence, with a bonus for busy
 * states, whose merging brings more words together. */
static void rank_pairs(Appraiser *self, Bits least)
{
    const Core *core = self->core;
    const BitTables *tables = self->tables;
    Bits usual =
        bits_of(tables, (uint64_t)USUAL_LEAVES * core->endings->mass[0]) - bits_of(tables, self->size);
    /* The states yet to come have no chance, so that a row may be read past its end. */
    int16_t bonus[LARGEST_CORE];
    for (uint32_t state = 0; state < LARGEST_CORE; state++)
        bonus[state] = NO_CHANCE;
    Offers *pairs = &self->pairs;
    offers_reset(pairs);
    pairs->bar = least;
    for (uint32_t state = 0; state < core->size; state++) {
        const CoreState *at = &core->states[state];
        if (at->shortest > UINT16_MAX)
            continue;
        int16_t own =
            (int16_t)((bits_of(tables, at->mass + 1) - usual) * BUSY_BONUS_PERCENT / 100 / (BIT / PAIR_BIT));
        const int16_t *row = pair_table_row(self->table, state);
        int16_t needed = (int16_t)(MIN(pairs->bar / (BIT / PAIR_BIT), 2 * SUREST_PAIR) - own);
        for (uint32_t first = 0; first < state; first += 8) {
            Cells cells = *(const Cells *)&row[first];
            Halves passed = (Halves)((cells + *(const Cells *)&bonus[first] > needed) & (cells >= 0));
            for (uint32_t other = first; (passed[0] | passed[1]) && other < MIN(first + 8, state); other++)
                if (((Cells)passed)[other - first])
                    offers_add(
                        pairs, MOST_CORE_CHILDREN,
                        (Ranked){(Bits)(row[other] + bonus[other] + own) * (BIT / PAIR_BIT), state, other});
        }
        bonus[state] = own;
    }
    offers_trim(pairs, MOST_CORE_CHILDREN);
    ranking_sort(pairs->entries, pairs->count);
}

/* A child's key is the chance that its merge is right and that none of more merit is. So the children do not
 * all stake on the same few merges. */
static void list_children(Appraiser *self, Bits bar, Appraisal *appraisal)
{
    Bits key = appraisal->score - self->merge_cost;
    rank_pairs(self, MAX(bar - key - BIT, BIT));
    const CoreState *states = self->core->states;
    for (const Ranked *pair = self->pairs.entries; pair < self->pairs.entries + self->pairs.count; pair++) {
        int16_t evidence = pair_table_row(self->table, pair->item)[pair->detail];
        key -= (self->promise[evidence + 1] - self->promise[0]) / PROMISE_UNITS;
        uint32_t node = states[pair->item].shortest, other = states[pair->detail].shortest;
        appraisal->children[appraisal->child_count++] =
            (CoreChild){key + (Bits)evidence * (BIT / PAIR_BIT), MAX(node, other) << 16 | MIN(node, other)};
    }
}

Appraiser *appraiser_new(const Endings *endings, const BitTables *tables, uint32_t size, Bits merge_cost)
{
    Appraiser *self = g_new(Appraiser, 1);
    *self = (Appraiser){tables, size, merge_cost, core_new(endings), pair_table_new(endings)};
    fill_promises(self);
    return self;
}

void appraiser_free(Appraiser *appraiser)
{
    core_free(appraiser->core);
    pair_table_free(appraiser->table);
    g_free(appraiser->pairs.entries);
    g_free(appraiser);
}

void appraisal_clear(Appraisal *appraisal)
{
    appraisal->score = INT64_MIN;
    appraisal->work = appraisal->pairs = appraisal->child_count = 0;
}

void appraise(Appraiser *appraiser, const NodePair *merges, uint32_t count, Bits bar, Appraisal *appraisal)
{
    appraisal_clear(appraisal);
    if (!core_build(appraiser->core, merges, count, appraiser->size))
        return;
    bool consistent = pair_table_fill(appraiser->table, appraiser->core);
    appraisal->work = appraiser->table->work;
    if (!consistent)
        return;
    uint32_t size = appraiser->core->size;
    appraisal->pairs = size * (size - 1) / 2;
    appraisal->work += appraisal->pairs;
    appraisal->evidence = appraiser->table->evidence;
    appraisal->score = appraisal->evidence - count * appraiser->merge_cost + total_promise(appraiser);
    list_children(appraiser, bar, appraisal);
}

Bits appraiser_evidence(Appraiser *appraiser, const NodePair *merges, uint32_t count, uint64_t *work)
{
    if (!core_build(appraiser->core, merges, count, 0) || !pair_table_fill(appraiser->table, appraiser->core))
        return 0;
    *work += appraiser->table->work;
    return appraiser->table->evidence;
}
