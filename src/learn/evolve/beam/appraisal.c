#include "learn/evolve/beam/appraisal.h"

#include "learn/evolve/beam/pair_table.h"

#include <string.h>

enum {
    PROMISE_UNITS = 64, /* in one of Bits */
    MERITS = 2 * (SUREST_PAIR + 1),
    MOST_BONUS = (SUREST_PAIR + 1) / 2,
};

/* Two states, in a list of those of equal merit. */
typedef struct {
    uint16_t state, other;
    uint32_t earlier;
} ListedPair;

struct Appraiser {
    const BitTables *tables;
    uint32_t busy;
    Bits merge_cost;
    Core *core;
    PairTable *table;
    ListedPair *pairs;
    uint32_t latest[MERITS]; /* pair, or NONE */
    /* By evidence: log2 of how much likelier an undecided pair makes the labels. */
    int32_t promise[PAIR_CONFLICT + 1];
};

/* A pair is one state with chance 1/n, and then the labels are 2^evidence times as likely. Sure pairs count
 * for less, because they share their evidence with the pairs before and after them. */
static void fill_promises(Appraiser *self)
{
    /* 1 / ln 2. The tables are too coarse for logarithms near 0, of which there are many. */
    const uint64_t slope = 1443 * BIT * PROMISE_UNITS / 1000;
    for (int evidence = 0; evidence <= SUREST_PAIR; evidence++) {
        Bits odds = (Bits)evidence * (BIT / PAIR_BIT) - self->merge_cost;
        uint64_t lesser = chance_of_bits(self->tables, ABS(odds));
        /* ln(1 + x) is near 2x / (2 + x). */
        self->promise[evidence] = (int32_t)(MAX(odds, 0) * PROMISE_UNITS * SURE_PROMISE_PERCENT / 100 +
                                            2 * slope * lesser / (2 * CERTAINTY + lesser));
    }
    for (int evidence = PAIR_CONFLICT; evidence >= 0; evidence--)
        self->promise[evidence] -= self->promise[0];
}

static Bits total_promise(const Appraiser *self)
{
    int64_t sum = 0;
    for (uint32_t state = 1; state < self->core->size; state++) {
        const PairEvidence *row = pair_table_row(self->table, state);
#pragma GCC unroll 4
        for (uint32_t other = 0; other < state; other++)
            sum += self->promise[row[other]];
    }
    return sum / PROMISE_UNITS;
}

/* Merging busy states brings more words together, and so leads on to more evidence. */
static Bits busy_bonus(const Appraiser *self, uint32_t mass)
{
    return (bits_of(self->tables, mass + 1) - bits_of(self->tables, 2 * (uint64_t)self->busy)) *
           BUSY_BONUS_PERCENT / 100;
}

/* Lists the pairs whose merit is above `least`. Merit is evidence, with the bonus of both states. */
static void list_pairs(Appraiser *self, int16_t least)
{
    const Core *core = self->core;
    int16_t bonus[LARGEST_CORE + PAIR_LANES];
    memset(bonus, 0, self->table->stride * sizeof *bonus);
    memset(self->latest, 0xff, sizeof self->latest);
    for (uint32_t state = 0, count = 0; state < core->size; state++) {
        const CoreState *at = &core->states[state];
        bonus[state] = (int16_t)(at->shortest > UINT16_MAX
                                     ? -MERITS
                                     : MIN(busy_bonus(self, at->mass) / (BIT / PAIR_BIT), MOST_BONUS));
        const int8_t *row = (int8_t *)pair_table_row(self->table, state);
        int16_t needed = (int16_t)(least - bonus[state]);
        char passed[LARGEST_CORE + PAIR_LANES];
        for (size_t other = 0; other < (size_t)(state / 16 + 1) * 16; other++)
            passed[other] = (char)((row[other] >= 0) & ((int16_t)(row[other] + bonus[other]) > needed));
        for (const char *next = passed; (next = memchr(next, true, passed + state - next)); next++) {
            uint32_t other = next - passed, *latest = &self->latest[row[other] + bonus[other] + bonus[state]];
            self->pairs[count] = (ListedPair){state, other, *latest};
            *latest = count++;
        }
    }
}

/* A child's key is its merit, less part of the promise of all pairs of more merit. So the children do not all
 * stake on the same few merges. */
static void list_children(Appraiser *self, Bits base, KeyRange range, Appraisal *appraisal)
{
    /* Listing the few likely pairs in any case tells how good the rest are. */
    Bits least = CLAMP(range.bar - base, 0, self->merge_cost * 2 / 3) / (BIT / PAIR_BIT);
    list_pairs(self, (int16_t)least);
    const CoreState *states = self->core->states;
    Bits staked = 0;
    for (Bits merit = MERITS - 1; merit > 0; merit--) {
        appraisal->rest = base + merit * (BIT / PAIR_BIT) - staked / PROMISE_UNITS;
        if (merit == least)
            return;
        for (uint32_t i = self->latest[merit]; i != NONE; i = self->pairs[i].earlier) {
            ListedPair pair = self->pairs[i];
            PairEvidence evidence = pair_table_row(self->table, pair.state)[pair.other];
            staked += (self->promise[evidence] - self->promise[PAIR_CONFLICT]) * STAKED_PERCENT / 100;
            Bits key = appraisal->rest = base + merit * (BIT / PAIR_BIT) - staked / PROMISE_UNITS;
            if (key <= range.bar || appraisal->child_count == MOST_CORE_CHILDREN)
                return;
            uint32_t node = states[pair.state].shortest, other = states[pair.other].shortest;
            appraisal->children[appraisal->child_count] =
                (CoreChild){key, {MAX(node, other), MIN(node, other)}};
            appraisal->child_count += key <= range.ceiling;
        }
    }
    appraisal->rest = INT64_MIN;
}

Appraiser *appraiser_new(const Endings *endings, const BitTables *tables, uint32_t busy, Bits merge_cost)
{
    Appraiser *self = g_new(Appraiser, 1);
    *self = (Appraiser){tables,
                        busy,
                        merge_cost,
                        core_new(endings),
                        pair_table_new(endings),
                        g_new(ListedPair, LARGEST_CORE * LARGEST_CORE / 2)};
    fill_promises(self);
    return self;
}

void appraiser_free(Appraiser *appraiser)
{
    core_free(appraiser->core);
    pair_table_free(appraiser->table);
    g_free(appraiser->pairs);
    g_free(appraiser);
}

void appraisal_clear(Appraisal *appraisal)
{
    appraisal->score = appraisal->rest = INT64_MIN;
    appraisal->work = appraisal->pairs = appraisal->child_count = 0;
}

void appraise(Appraiser *appraiser, const NodePair *merges, uint32_t count, KeyRange range,
              Appraisal *appraisal)
{
    appraisal_clear(appraisal);
    if (!core_build(appraiser->core, merges, count, appraiser->busy))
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
    Bits base = appraisal->score - appraiser->merge_cost;
    const uint32_t *mass = appraiser->core->endings->mass;
    for (const NodePair *merge = merges; merge < merges + count; merge++)
        base += busy_bonus(appraiser, mass[merge->node]) + busy_bonus(appraiser, mass[merge->other]);
    list_children(appraiser, base, range, appraisal);
}

Bits appraiser_evidence(Appraiser *appraiser, const NodePair *merges, uint32_t count, uint64_t *work)
{
    if (!core_build(appraiser->core, merges, count, appraiser->busy) ||
        !pair_table_fill(appraiser->table, appraiser->core))
        return 0;
    *work += appraiser->table->work;
    return appraiser->table->evidence;
}
