#include "learn/evolve/beam/core_search.h"

#include "base/parallel.h"
#include "base/random.h"
#include "learn/evolve/beam/appraisal.h"
#include "learn/evolve/ranking.h"

enum {
    CANDIDATES_AT_ONCE = 512, /* which does not depend on the threads, so that their number changes nothing */
    WORK_PER_THREAD = 1 << 18, /* less is not worth starting it */
    MOST_REMEMBERED = 1 << 27, /* cores and offers together, which take under 3 GB */
};

/* In place of a merge, an offer stands for its parent's children that are not yet listed. */
#define THE_REST NONE
/* Below any, with room to subtract. */
#define NO_SCORE (INT64_MIN / 2)

/* The cores that have been tried form a tree. Core 0 has no merges. */
typedef struct {
    uint32_t parent;
    NodePair merge;
    uint32_t signature; /* of its merges, in whatever order; the few cores that collide are lost */
} TriedCore;

/* Of the cores with one number of merges. */
typedef struct {
    GArray *offers; /* Ranked: the item is the parent, and the detail is the merge */
    Bits cut;       /* the lowest key that the last sweep took */
} CoreLevel;

typedef struct {
    uint32_t core, merges;
    KeyRange range;
    Appraisal appraisal;
} CoreCandidate;

typedef struct {
    uint32_t core, merges;
    Bits score, evidence;
} ScoredCore;

typedef struct {
    uint32_t merges; /* of the level that it tried last */
    uint64_t width;
    Bits peak; /* score */
} CoreSweep;

struct CoreSearch {
    Endings *endings;
    const BitTables *tables;
    uint32_t busy, wide_levels, threads;
    Bits merge_cost, ample_saving;
    Appraiser **appraisers; /* by thread, made on first use */

    GArray *tried, *levels;
    GHashTable *signatures;
    size_t remembered;
    CoreSweep sweep;
    CoreCandidate *candidates;
    const Search *search;

    ScoredCore best;      /* of the current run */
    ScoredCore best_deep; /* of those past the wide levels */
    Bits mended_score;
};

static TriedCore *tried_at(const CoreSearch *self, uint32_t core)
{
    return &g_array_index(self->tried, TriedCore, core);
}

/* Makes the level if it is new, which moves the others. */
static CoreLevel *level_at(CoreSearch *self, uint32_t merges)
{
    while (self->levels->len <= merges)
        g_array_append_val(self->levels, ((CoreLevel){g_array_new(false, false, sizeof(Ranked)), NO_SCORE}));
    return &g_array_index(self->levels, CoreLevel, merges);
}

static NodePair *merges_of(const CoreSearch *self, uint32_t core, uint32_t count)
{
    NodePair *merges = g_new(NodePair, count);
    for (; count--; core = tried_at(self, core)->parent)
        merges[count] = tried_at(self, core)->merge;
    return merges;
}

static uint32_t packed(NodePair merge)
{
    return (uint32_t)merge.node << 16 | merge.other;
}

static TriedCore child_of(const CoreSearch *self, uint32_t parent, NodePair merge)
{
    return (TriedCore){parent, merge,
                       tried_at(self, parent)->signature + random_next(&(Random){packed(merge)})};
}

static void remember(CoreSearch *self, TriedCore core)
{
    g_array_append_val(self->tried, core);
    self->remembered++;
}

static Appraiser *appraiser_of(const CoreSearch *self, uint32_t worker)
{
    if (!self->appraisers[worker])
        self->appraisers[worker] = appraiser_new(self->endings, self->tables, self->busy, self->merge_cost);
    return self->appraisers[worker];
}

static void appraise_candidate(uint32_t number, uint32_t worker, void *context)
{
    const CoreSearch *self = context;
    CoreCandidate *candidate = &self->candidates[number];
    if (search_interrupted(self->search)) {
        appraisal_clear(&candidate->appraisal);
        return;
    }
    g_autofree NodePair *merges = merges_of(self, candidate->core, candidate->merges);
    appraise(appraiser_of(self, worker), merges, candidate->merges, candidate->range, &candidate->appraisal);
}

static void offer(CoreSearch *self, uint32_t merges, Ranked entry)
{
    g_array_append_val(level_at(self, merges)->offers, entry);
    self->remembered++;
}

static void note_appraisal(CoreSearch *self, const CoreCandidate *candidate)
{
    const Appraisal *appraisal = &candidate->appraisal;
    for (const CoreChild *child = appraisal->children; child < appraisal->children + appraisal->child_count;
         child++)
        offer(self, candidate->merges + 1, (Ranked){child->key, candidate->core, packed(child->merge)});
    if (appraisal->rest != INT64_MIN)
        offer(self, candidate->merges + 1, (Ranked){appraisal->rest, candidate->core, THE_REST});
    ScoredCore scored = {candidate->core, candidate->merges, appraisal->score, appraisal->evidence};
    if (scored.score > self->best.score)
        self->best = scored;
    if (scored.score > self->best_deep.score && scored.merges >= self->wide_levels)
        self->best_deep = scored;
}

/* Returns the best score. */
static Bits appraise_candidates(CoreSearch *self, uint32_t count, Meter *meter)
{
    uint64_t work = (uint64_t)count * 8 * self->endings->mass[0];
    parallel_for(CLAMP(work / WORK_PER_THREAD, 1, self->threads), count, appraise_candidate, self);
    Bits leader = INT64_MIN;
    for (const CoreCandidate *candidate = self->candidates; candidate < self->candidates + count;
         candidate++) {
        meter->work += candidate->appraisal.work;
        if (!meter_spend(meter, candidate->appraisal.pairs))
            break;
        leader = MAX(leader, candidate->appraisal.score);
        note_appraisal(self, candidate);
    }
    return leader;
}

/* Returns false if its core has been tried, with the merges in another order. */
static bool accept_offer(CoreSearch *self, uint32_t merges, Ranked taken, CoreCandidate *candidate)
{
    bool rest = taken.detail == THE_REST;
    candidate->core = rest ? taken.item : self->tried->len;
    candidate->merges = merges - rest;
    candidate->range = (KeyRange){level_at(self, candidate->merges + 1)->cut - (Bits)LISTED_BELOW_BITS * BIT,
                                  rest ? taken.key : INT64_MAX};
    if (rest)
        return true;
    TriedCore core = child_of(self, taken.item, (NodePair){taken.detail >> 16, taken.detail & UINT16_MAX});
    if (!g_hash_table_add(self->signatures, GUINT_TO_POINTER(core.signature)))
        return false;
    remember(self, core);
    return true;
}

/* Takes the best `width` offers of a level. Returns the best score. */
static Bits try_offers(CoreSearch *self, uint32_t merges, uint32_t width, Meter *meter)
{
    GArray *offers = level_at(self, merges)->offers;
    size_t count = ranking_select((Ranked *)offers->data, offers->len, width);
    if (!count)
        return INT64_MIN;
    g_autofree Ranked *taken = g_memdup2(offers->data, count * sizeof *taken);
    for (size_t i = count; i--;)
        g_array_remove_index_fast(offers, i);
    self->remembered -= count;
    level_at(self, merges)->cut = taken[count - 1].key;
    Bits leader = INT64_MIN;
    for (size_t i = 0; i < count && !meter->stopped;) {
        uint32_t accepted = 0;
        for (; i < count && accepted < CANDIDATES_AT_ONCE; i++)
            accepted += accept_offer(self, merges, taken[i], &self->candidates[accepted]);
        Bits best = appraise_candidates(self, accepted, meter);
        leader = MAX(leader, best);
    }
    return leader;
}

static bool is_ample(const CoreSearch *self)
{
    return self->best.evidence - self->best.merges * self->merge_cost >= self->ample_saving;
}

/* A core that stalls is often right but for a few merges. Right ones have gained evidence from those made
 * since, and wrong ones have survived by gaining none. Offers the half without which the most would be lost,
 * and returns their number. */
static uint32_t mend(CoreSearch *self, ScoredCore stalled, Meter *meter)
{
    uint32_t count = stalled.merges, core = 0;
    g_autofree NodePair *merges = merges_of(self, stalled.core, count);
    g_autofree Ranked *losses = g_new(Ranked, count);
    for (uint32_t i = 0; i < count; i++) {
        g_autofree NodePair *others = g_memdup2(merges, count * sizeof *merges);
        others[i] = merges[count - 1];
        losses[i] = (Ranked){
            stalled.evidence - appraiser_evidence(appraiser_of(self, 0), others, count - 1, &meter->work), i};
    }
    ranking_sort(losses, count);
    for (uint32_t i = 0; i < count / 2; i++, core = self->tried->len - 1)
        remember(self, child_of(self, core, merges[losses[i].item]));
    offer(self, count / 2 + 1, (Ranked){-NO_SCORE, core, THE_REST});
    return count / 2;
}

static void begin_sweep(CoreSearch *self, Meter *meter)
{
    bool mends = self->best_deep.score > self->mended_score + BIT;
    if (mends)
        self->mended_score = self->best_deep.score;
    self->sweep =
        (CoreSweep){mends ? mend(self, self->best_deep, meter) : 0,
                    NARROWEST_SWEEP + self->tried->len / self->wide_levels * SWEEP_PERCENT / 100, NO_SCORE};
}

/* Tries the sweep's next level. The first levels have few cores worth trying, and past the wide ones a right
 * core stands out. Once the scores fade, a wider sweep begins. */
static void advance(CoreSearch *self, Meter *meter)
{
    CoreSweep *sweep = &self->sweep;
    uint32_t wide = self->wide_levels, rising = wide / 2 + 1, merges = ++sweep->merges;
    if (merges > wide)
        sweep->width = sweep->width * wide / (wide + LEVELS_OF_NARROWING);
    uint64_t share = MIN(merges, rising), width = sweep->width * share * share / rising / rising;
    Bits leader = try_offers(self, merges, MAX(width, NARROWEST_SWEEP), meter);
    sweep->peak = MAX(sweep->peak, leader);
    bool faded = leader != INT64_MIN && leader < sweep->peak - (Bits)FADED_CORE_BITS * BIT;
    if (merges + 1 >= self->levels->len || (merges > wide && width <= NARROWEST_SWEEP && faded))
        begin_sweep(self, meter);
}

static bool is_exhausted(const CoreSearch *self)
{
    return self->remembered > MOST_REMEMBERED || self->remembered == self->tried->len;
}

Machine *core_search_run(CoreSearch *search, uint64_t quota, CoreOutcome *outcome, Meter *meter)
{
    search->search = meter->search;
    search->best.score = INT64_MIN;
    uint64_t end = meter->work + quota;
    while (meter->work < end && !meter->stopped && !is_ample(search) && !is_exhausted(search))
        advance(search, meter);
    *outcome = is_ample(search) ? CORE_AMPLE : is_exhausted(search) ? CORE_EXHAUSTED : CORE_SOUGHT;
    if (*outcome == CORE_AMPLE)
        search->ample_saving += search->ample_saving / 2;
    g_autofree NodePair *merges = merges_of(search, search->best.core, search->best.merges);
    Core *core = core_new(search->endings);
    core_build(core, merges, search->best.merges, UINT32_MAX);
    Machine *machine = core_machine(core);
    core_free(core);
    return machine;
}

/* Then the pairs of a core's states take about as long as the words. */
static uint32_t busy_words(uint32_t words)
{
    uint32_t busy = 2;
    while (busy < MOST_WORDS_AT_LEAF && (uint64_t)busy * busy * 4 < (uint64_t)words * 9)
        busy++;
    return busy;
}

CoreSearch *core_search_new(const SampleTree *tree, uint32_t states, uint32_t threads)
{
    CoreSearch *self = g_new(CoreSearch, 1);
    Endings *endings = endings_new(tree, states);
    uint32_t busy = busy_words(tree->mass[0]);
    Bits labels = (Bits)tree->mass[0] * MIN(endings->evidence[0], endings->evidence[1]) * (BIT / PAIR_BIT);
    *self = (CoreSearch){
        .endings = endings,
        .tables = &tree->model->tables,
        .busy = busy,
        .wide_levels = FEWEST_WIDE_LEVELS + tree->mass[0] / busy / LEAVES_PER_WIDE_LEVEL,
        .threads = threads,
        .merge_cost = bits_of(&tree->model->tables, states),
        .ample_saving = (Bits)LUCKY_CORE_BITS * BIT + labels * AMPLE_CORE_PERCENT / 100,
        .appraisers = g_new0(Appraiser *, threads),
        .tried = g_array_set_size(g_array_new(false, true, sizeof(TriedCore)), 1),
        .levels = g_array_new(false, false, sizeof(CoreLevel)),
        .signatures = g_hash_table_new(NULL, NULL),
        .remembered = 1,
        .best_deep.score = NO_SCORE,
        .mended_score = NO_SCORE,
        .sweep = {0, NARROWEST_SWEEP, NO_SCORE},
        .candidates = g_new(CoreCandidate, CANDIDATES_AT_ONCE),
    };
    offer(self, 1, (Ranked){-NO_SCORE, 0, THE_REST});
    return self;
}

void core_search_free(CoreSearch *search)
{
    for (uint32_t worker = 0; worker < search->threads; worker++)
        g_clear_pointer(&search->appraisers[worker], appraiser_free);
    for (uint32_t merges = 0; merges < search->levels->len; merges++)
        g_array_unref(level_at(search, merges)->offers);
    g_free(search->appraisers);
    g_array_unref(search->tried);
    g_array_unref(search->levels);
    g_hash_table_unref(search->signatures);
    g_free(search->candidates);
    endings_free(search->endings);
    g_free(search);
}
