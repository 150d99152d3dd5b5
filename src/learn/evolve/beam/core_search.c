#include "learn/evolve/beam/core_search.h"

#include "base/parallel.h"
#include "base/random.h"
#include "learn/evolve/beam/offers.h"
#include "learn/evolve/constants.h"

#include <string.h>

enum {
    CANDIDATES_AT_ONCE = 256, /* which does not depend on the threads, so that their number changes nothing */
    WORK_PER_THREAD = 1 << 18, /* less is not worth starting it */
    NO_CHANCE = -4 * SUREST_PAIR,
    PROMISE_UNITS = 64, /* in one of Bits */
};

typedef int16_t Cells __attribute__((vector_size(16), aligned(2), may_alias));
typedef uint64_t Halves __attribute__((vector_size(16)));

/* What a candidate turned out to be. */
typedef struct {
    Bits score, evidence; /* the score is INT64_MIN if it failed */
    uint64_t work, pairs;
    uint32_t child_count;
    Ranked children[MOST_CORE_CHILDREN]; /* the detail is the further merge */
} Appraisal;

typedef struct {
    Core *core;
    PairTable *table;
    Offers pairs;
} Appraiser;

typedef struct {
    CorePlan plan;
    const Search *search;
    uint32_t size; /* of each core */
    Bits merge_cost;
    /* By evidence, from PAIR_CONFLICT on: log2 of how much likelier an undecided pair makes the labels. */
    int32_t promise[SUREST_PAIR + 2];
    Appraiser *appraisers; /* by thread */

    uint32_t level, count; /* each of `count` candidates is `level` merges */
    NodePair *merges;
    uint32_t first; /* of the candidates under way */
    Appraisal *appraisals;
    Offers offers;

    GArray *best; /* merges */
    Bits best_score, best_evidence;
} CoreSearch;

/* The pairs of so many states take about as long as the words. */
static uint32_t core_size(const Endings *endings)
{
    uint32_t size = 16;
    while (size < LARGEST_CORE && (uint64_t)size * size < (uint64_t)PAIRS_PER_WORD * endings->mass[0])
        size += size < 128 ? 16 : 128;
    return size;
}

static uint32_t wide_levels(uint32_t size)
{
    return 1 + size / STATES_PER_WIDE_LEVEL;
}

uint64_t core_search_lane_work(const Endings *endings)
{
    uint64_t size = core_size(endings);
    return 2 * wide_levels(size) * (size * size + 12 * (uint64_t)endings->mass[0]);
}

/* A pair is one state with chance 1/n, and then the labels are 2^evidence times as likely. Sure pairs count
 * for less, because they share their evidence with the pairs before and after them. */
static void fill_promises(CoreSearch *self)
{
    const BitTables *tables = self->plan.tables;
    /* 1 / ln 2. The tables are too coarse for the logarithm of 1 and a little, and there are many of those.
     */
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

static Bits total_promise(const CoreSearch *self, const PairTable *table, uint32_t size)
{
    const int32_t *promise = self->promise - PAIR_CONFLICT;
    int64_t sum = 0;
    for (uint32_t state = 1; state < size; state++) {
        const int16_t *row = pair_table_row(table, state);
#pragma GCC unroll 4
        for (uint32_t other = 0; other < state; other++)
            sum += promise[row[other]];
    }
    return sum / PROMISE_UNITS;
}

/* Lists the pairs whose merit is above `least`, the best first. Merit is evidence, with a bonus for busy
 * states, whose merging brings more words together. */
static void rank_pairs(const CoreSearch *self, Appraiser *appraiser, Bits least)
{
    const Core *core = appraiser->core;
    const BitTables *tables = self->plan.tables;
    Bits usual =
        bits_of(tables, (uint64_t)USUAL_LEAVES * core->endings->mass[0]) - bits_of(tables, self->size);
    /* The states yet to come have no chance, so that a row may be read past its end. */
    int16_t bonus[LARGEST_CORE];
    for (uint32_t state = 0; state < LARGEST_CORE; state++)
        bonus[state] = NO_CHANCE;
    Offers *pairs = &appraiser->pairs;
    offers_reset(pairs);
    pairs->bar = least;
    for (uint32_t state = 0; state < core->size; state++) {
        const CoreState *at = &core->states[state];
        if (at->shortest > UINT16_MAX)
            continue;
        int16_t own =
            (int16_t)((bits_of(tables, at->mass + 1) - usual) * BUSY_BONUS_PERCENT / 100 / (BIT / PAIR_BIT));
        const int16_t *row = pair_table_row(appraiser->table, state);
        int16_t needed = (int16_t)(MIN(pairs->bar / (BIT / PAIR_BIT), 2 * SUREST_PAIR) - own);
        for (uint32_t first = 0; first < state; first += 8) {
            Cells cells = *(const Cells *)&row[first];
            Halves passed = (Halves)((cells + *(const Cells *)&bonus[first] > needed) & (cells >= 0));
            for (uint32_t other = first; (passed[0] | passed[1]) && other < first + 8; other++)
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
static void list_children(const CoreSearch *self, Appraiser *appraiser, uint32_t candidate,
                          Appraisal *appraisal)
{
    Bits key = appraisal->score - self->merge_cost;
    rank_pairs(self, appraiser, MAX(self->offers.bar - key - BIT, BIT));
    const CoreState *states = appraiser->core->states;
    for (const Ranked *pair = appraiser->pairs.entries;
         pair < appraiser->pairs.entries + appraiser->pairs.count; pair++) {
        int16_t evidence = pair_table_row(appraiser->table, pair->item)[pair->detail];
        key -= (self->promise[evidence + 1] - self->promise[0]) / PROMISE_UNITS;
        uint32_t node = states[pair->item].shortest, other = states[pair->detail].shortest;
        appraisal->children[appraisal->child_count++] = (Ranked){
            key + (Bits)evidence * (BIT / PAIR_BIT), candidate, MAX(node, other) << 16 | MIN(node, other)};
    }
}

static Appraiser *appraiser_of(const CoreSearch *self, uint32_t worker)
{
    Appraiser *appraiser = &self->appraisers[worker];
    if (!appraiser->core)
        *appraiser = (Appraiser){core_new(self->plan.endings), pair_table_new(self->plan.endings)};
    return appraiser;
}

static void appraise(uint32_t number, uint32_t worker, void *context)
{
    const CoreSearch *self = context;
    Appraiser *appraiser = appraiser_of(self, worker);
    Appraisal *appraisal = &self->appraisals[number];
    uint32_t candidate = self->first + number;
    appraisal->score = INT64_MIN;
    appraisal->work = appraisal->pairs = appraisal->child_count = 0;
    if (search_interrupted(self->search) ||
        !core_build(appraiser->core, &self->merges[(size_t)candidate * self->level], self->level, self->size))
        return;
    bool consistent = pair_table_fill(appraiser->table, appraiser->core);
    appraisal->work = appraiser->table->work;
    if (!consistent)
        return;
    uint32_t size = appraiser->core->size;
    appraisal->pairs = size * (size - 1) / 2;
    appraisal->work += appraisal->pairs;
    appraisal->evidence = appraiser->table->evidence;
    appraisal->score =
        appraisal->evidence - self->level * self->merge_cost + total_promise(self, appraiser->table, size);
    list_children(self, appraiser, candidate, appraisal);
}

static void note_best(CoreSearch *self, uint32_t candidate, const Appraisal *appraisal)
{
    if (appraisal->score <= self->best_score)
        return;
    self->best_score = appraisal->score;
    self->best_evidence = appraisal->evidence;
    g_array_set_size(self->best, 0);
    g_array_append_vals(self->best, &self->merges[(size_t)candidate * self->level], self->level);
}

/* Returns the best score of the level. */
static Bits appraise_level(CoreSearch *self, uint32_t width, Meter *meter)
{
    Bits leader = INT64_MIN;
    offers_reset(&self->offers);
    for (self->first = 0; self->first < self->count && !meter->stopped; self->first += CANDIDATES_AT_ONCE) {
        uint32_t count = MIN(self->count - self->first, CANDIDATES_AT_ONCE);
        uint64_t work = (uint64_t)count * 2 * self->size * self->size;
        parallel_for(CLAMP(work / WORK_PER_THREAD, 1, self->plan.threads), count, appraise, self);
        for (uint32_t number = 0; number < count; number++) {
            const Appraisal *appraisal = &self->appraisals[number];
            meter->work += appraisal->work;
            if (!meter_spend(meter, appraisal->pairs))
                break;
            leader = MAX(leader, appraisal->score);
            note_best(self, self->first + number, appraisal);
            for (uint32_t i = 0; i < appraisal->child_count; i++)
                offers_add(&self->offers, 2 * width, appraisal->children[i]);
        }
    }
    return leader;
}

/* The best offers become the candidates, each set of merges once in whatever order they were made. */
static void accept_offers(CoreSearch *self, uint32_t width)
{
    Offers *offers = &self->offers;
    offers_trim(offers, 2 * width);
    ranking_sort(offers->entries, offers->count);
    size_t level = self->level++, room = MIN(offers->count, width);
    g_autofree NodePair *parents = self->merges;
    g_autofree uint64_t *signatures = g_new(uint64_t, room);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    self->merges = g_new(NodePair, room * (level + 1) + 1);
    self->count = 0;
    for (size_t i = 0; i < offers->count && self->count < room && offers->entries[i].key >= offers->bar;
         i++) {
        Ranked taken = offers->entries[i];
        NodePair *merges = &self->merges[self->count * (level + 1)];
        memcpy(merges, &parents[taken.item * level], level * sizeof *merges);
        merges[level] = (NodePair){taken.detail >> 16, taken.detail & UINT16_MAX};
        uint64_t signature = 0;
        for (size_t j = 0; j <= level; j++)
            signature += random_next(&(Random){(uint64_t)merges[j].node << 32 | merges[j].other});
        signatures[self->count] = signature;
        if (!g_hash_table_contains(seen, &signature))
            g_hash_table_add(seen, &signatures[self->count++]);
    }
}

static bool is_ample(const CoreSearch *self)
{
    const Endings *endings = self->plan.endings;
    Bits all = (Bits)endings->mass[0] * MIN(endings->evidence[0], endings->evidence[1]) * (BIT / PAIR_BIT);
    return self->best_evidence - self->best->len * self->merge_cost >=
           (Bits)LUCKY_CORE_BITS * BIT + all * AMPLE_CORE_PERCENT / 100;
}

/* From one candidate, until the best is ample or the scores fade. */
static void search_from(CoreSearch *self, const GArray *start, uint32_t width, Meter *meter)
{
    uint32_t wide = wide_levels(self->size), narrowest = MIN(width, NARROWEST_CORE_SEARCH);
    self->level = start->len;
    self->count = 1;
    self->merges = g_renew(NodePair, self->merges, start->len + 1);
    for (uint32_t i = 0; i < start->len; i++)
        self->merges[i] = g_array_index(start, NodePair, i);
    for (Bits peak = INT64_MIN / 2; self->count && !meter->stopped; accept_offers(self, width)) {
        if (self->level >= wide)
            width = MAX(width - 1 - 2 * width / (wide + 2), narrowest);
        Bits leader = appraise_level(self, width, meter);
        peak = MAX(peak, leader);
        if (is_ample(self) || (width == narrowest && leader < peak - (Bits)FADED_CORE_BITS * BIT))
            break;
    }
}

/* A core that stalls is often right but for a few merges. Right ones have gained evidence from those made
 * since, and wrong ones have survived by gaining none. Returns those without which the most would be lost. */
static GArray *firmest_merges(CoreSearch *self, Meter *meter)
{
    uint32_t count = self->best->len;
    const NodePair *merges = (NodePair *)self->best->data;
    g_autofree Ranked *losses = g_new(Ranked, count);
    g_autofree NodePair *others = g_new(NodePair, count);
    Appraiser *appraiser = appraiser_of(self, 0);
    for (uint32_t i = 0; i < count; i++) {
        memcpy(others, merges, count * sizeof *others);
        others[i] = merges[count - 1];
        bool fits = core_build(appraiser->core, others, count - 1, 0) &&
                    pair_table_fill(appraiser->table, appraiser->core);
        losses[i] = (Ranked){fits ? self->best_evidence - appraiser->table->evidence : 0, i};
        meter->work += fits ? appraiser->table->work : 0;
    }
    ranking_sort(losses, count);
    GArray *firmest = g_array_new(false, false, sizeof(NodePair));
    for (uint32_t i = 0; i < count / 2; i++)
        g_array_append_val(firmest, merges[losses[i].item]);
    return firmest;
}

static void search_and_mend(CoreSearch *self, Meter *meter)
{
    search_from(self, self->best, self->plan.width, meter);
    for (Bits before = INT64_MIN; self->best_score > before && self->best->len >= wide_levels(self->size) &&
                                  !is_ample(self) && !meter->stopped;) {
        before = self->best_score + BIT;
        g_autoptr(GArray) firmest = firmest_merges(self, meter);
        search_from(self, firmest, MAX(self->plan.width / MENDING_SHARE, NARROWEST_CORE_SEARCH), meter);
    }
}

Machine *core_search(const CorePlan *plan, bool *ample, Meter *meter)
{
    g_autofree Appraiser *appraisers = g_new0(Appraiser, plan->threads);
    g_autofree Appraisal *appraisals = g_new(Appraisal, CANDIDATES_AT_ONCE);
    g_autoptr(GArray) best = g_array_new(false, false, sizeof(NodePair));
    CoreSearch self = {
        .plan = *plan,
        .search = meter->search,
        .size = core_size(plan->endings),
        .merge_cost = bits_of(plan->tables, plan->states),
        .appraisers = appraisers,
        .appraisals = appraisals,
        .best = best,
        .best_score = INT64_MIN,
    };
    fill_promises(&self);
    search_and_mend(&self, meter);
    for (Appraiser *appraiser = appraisers; appraiser < appraisers + plan->threads; appraiser++) {
        g_clear_pointer(&appraiser->core, core_free);
        g_clear_pointer(&appraiser->table, pair_table_free);
        g_free(appraiser->pairs.entries);
    }
    g_free(self.merges);
    g_free(self.offers.entries);
    *ample = is_ample(&self);
    Core *core = core_new(plan->endings);
    core_build(core, (NodePair *)best->data, best->len, 0);
    Machine *machine = core_machine(core);
    core_free(core);
    return machine;
}
