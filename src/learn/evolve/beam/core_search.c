#include "learn/evolve/beam/core_search.h"

#include "base/parallel.h"
#include "base/random.h"
#include "learn/evolve/beam/appraisal.h"
#include "learn/evolve/beam/offers.h"
#include "learn/evolve/constants.h"

#include <string.h>

enum {
    CANDIDATES_AT_ONCE = 256, /* which does not depend on the threads, so that their number changes nothing */
    WORK_PER_THREAD = 1 << 18, /* less is not worth starting it */
};

typedef struct {
    CorePlan plan;
    const Search *search;
    uint32_t size; /* of each core */
    Bits merge_cost;
    Appraiser **appraisers; /* by thread, made on first use */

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

static Appraiser *appraiser_of(const CoreSearch *self, uint32_t worker)
{
    if (!self->appraisers[worker])
        self->appraisers[worker] =
            appraiser_new(self->plan.endings, self->plan.tables, self->size, self->merge_cost);
    return self->appraisers[worker];
}

static void appraise_candidate(uint32_t number, uint32_t worker, void *context)
{
    const CoreSearch *self = context;
    Appraisal *appraisal = &self->appraisals[number];
    if (search_interrupted(self->search))
        appraisal_clear(appraisal);
    else
        appraise(appraiser_of(self, worker), &self->merges[(size_t)(self->first + number) * self->level],
                 self->level, self->offers.bar, appraisal);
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
        parallel_for(CLAMP(work / WORK_PER_THREAD, 1, self->plan.threads), count, appraise_candidate, self);
        for (uint32_t number = 0; number < count; number++) {
            const Appraisal *appraisal = &self->appraisals[number];
            meter->work += appraisal->work;
            if (!meter_spend(meter, appraisal->pairs))
                break;
            leader = MAX(leader, appraisal->score);
            note_best(self, self->first + number, appraisal);
            for (uint32_t i = 0; i < appraisal->child_count; i++)
                offers_add(
                    &self->offers, 2 * width,
                    (Ranked){appraisal->children[i].key, self->first + number, appraisal->children[i].merge});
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
    for (uint32_t i = 0; i < count; i++) {
        memcpy(others, merges, count * sizeof *others);
        others[i] = merges[count - 1];
        losses[i] = (Ranked){self->best_evidence -
                                 appraiser_evidence(appraiser_of(self, 0), others, count - 1, &meter->work),
                             i};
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
    g_autofree Appraiser **appraisers = g_new0(Appraiser *, plan->threads);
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
    search_and_mend(&self, meter);
    for (uint32_t worker = 0; worker < plan->threads; worker++)
        g_clear_pointer(&appraisers[worker], appraiser_free);
    g_free(self.merges);
    g_free(self.offers.entries);
    *ample = is_ample(&self);
    Core *core = core_new(plan->endings);
    core_build(core, (NodePair *)best->data, best->len, 0);
    Machine *machine = core_machine(core);
    core_free(core);
    return machine;
}
