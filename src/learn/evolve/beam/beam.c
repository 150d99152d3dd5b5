#include "learn/evolve/beam/beam.h"

#include "base/parallel.h"
#include "learn/evolve/beam/offers.h"
#include "learn/evolve/constants.h"

enum {
    MOST_DECISIONS = 1 << 23, /* kept in memory; the beam narrows as it nears them */
    FARTHEST_KIN = 4096,      /* walking between candidates that parted longer ago costs too much */
    /* Batches do not depend on the threads, so that their number changes nothing. */
    BATCH = 64, /* candidates that a thread takes at a time */
    BATCHES_AT_ONCE = 128,
    BATCHES_PER_THREAD = 4, /* fewer are not worth starting it */
};

/* The candidates' decisions form a tree, numbered level by level. Decision 0 is its root. */
typedef struct {
    uint32_t parent, open, state;
} Decision;

typedef struct {
    uint32_t open; /* what its children decide */
    Bits score;    /* the log posterior; until it is expanded, its parent's */
} Candidate;

typedef struct {
    Offers offers;
    Meter meter;
    uint32_t most_states, finished; /* the decision that ended its best machine, or NONE */
    Bits score;                     /* of that machine, if size is not the aim */
    char padding[64];               /* threads must not share a cache line */
} Batch;

/* A thread's board, and the decisions that it has made, the root first. */
typedef struct {
    Board *board;
    GArray *path, *ahead;
} Walker;

typedef struct {
    BeamPlan plan;
    Walker *walkers;
    uint32_t threads;
    GArray *decisions, *candidates, *batches;
    uint32_t first_candidate; /* its decision; the others' follow */
    uint32_t next_candidate;  /* the first of the batches under way */
    uint64_t seed;            /* of those batches */
    Offers offers;
    Machine *best;
    Bits score; /* as in Batch */
} Beam;

static uint32_t threads_for(uint32_t batches, uint32_t threads)
{
    return CLAMP(MIN(batches, BATCHES_AT_ONCE) / BATCHES_PER_THREAD, 1, threads);
}

uint32_t beam_threads(const BeamPlan *plan, uint32_t threads)
{
    return threads_for(plan->width / BATCH, threads);
}

static const Decision *decision_at(const Beam *beam, uint32_t decision)
{
    return &g_array_index(beam->decisions, Decision, decision);
}

/* Each transition leads to any of the guessed states alike. A guess that is too low makes further states
 * dear, but not impossible. */
static Prior prior_on(const BeamPlan *plan, const Board *board)
{
    Bits merge = -bits_of(plan->tables, plan->states);
    return (Prior){merge,
                   merge + bits_of(plan->tables, MAX(plan->states, board->states + 1) - board->states)};
}

static uint32_t position(const Walker *walker)
{
    return g_array_index(walker->path, uint32_t, walker->path->len - 1);
}

/* Returns the decision's log posterior, or CONTRADICTION. */
static Bits step_down(const Beam *beam, Walker *walker, uint32_t index)
{
    const Decision *decision = decision_at(beam, index);
    Prior prior = prior_on(&beam->plan, walker->board);
    g_array_append_val(walker->path, index);
    Bits evidence = walker->board->rules->decide(walker->board, decision->open, decision->state);
    if (evidence == CONTRADICTION)
        return evidence;
    return evidence + (decision->state == PROMOTE ? prior.promote : prior.merge);
}

static void walk_to(const Beam *beam, Walker *walker, uint32_t goal)
{
    g_array_set_size(walker->ahead, 0);
    while (position(walker) != goal) {
        if (position(walker) > goal) {
            walker->board->rules->undo(walker->board);
            g_array_set_size(walker->path, walker->path->len - 1);
        } else {
            g_array_append_val(walker->ahead, goal);
            goal = decision_at(beam, goal)->parent;
        }
    }
    for (uint32_t i = walker->ahead->len; i--;)
        step_down(beam, walker, g_array_index(walker->ahead, uint32_t, i));
}

static void expand(const Beam *beam, Walker *walker, uint32_t index, Batch *batch, Random *random)
{
    Board *board = walker->board;
    Candidate *candidate = &g_array_index(beam->candidates, Candidate, index);
    uint32_t decision = beam->first_candidate + index;
    Bits gain = decision ? step_down(beam, walker, decision) : 0;
    if (gain == CONTRADICTION || board->states > batch->most_states)
        return;
    candidate->score += gain;
    Prior prior = prior_on(&beam->plan, board);
    Outlook outlook = board->rules->survey(board, prior, batch->offers.bar - candidate->score - prior.merge);
    candidate->open = outlook.open;
    if (outlook.open == NONE) {
        if (!beam->plan.likeliest)
            batch->most_states = board->states - 1;
        else if (candidate->score > batch->score)
            batch->score = candidate->score;
        else
            return;
        batch->finished = decision;
        return;
    }
    for (uint32_t i = 0; i < outlook.merge_count + (board->states < batch->most_states); i++) {
        bool merges = i < outlook.merge_count;
        Bits score = candidate->score + random_below(random, BIT / 4) +
                     (merges ? prior.merge + outlook.merges[i].evidence : prior.promote + outlook.promotion);
        offers_add(&batch->offers, beam->plan.width,
                   (Ranked){score, index, merges ? outlook.merges[i].state : PROMOTE});
    }
}

static void expand_batch(uint32_t number, uint32_t worker, void *context)
{
    const Beam *beam = context;
    Walker *walker = &beam->walkers[worker];
    Board *board = walker->board;
    Batch *batch = &g_array_index(beam->batches, Batch, number);
    Random random = {random_seed_from_number(beam->seed, number)};
    uint32_t first = beam->next_candidate + number * BATCH, end = MIN(first + BATCH, beam->candidates->len);
    for (uint32_t index = first; index < end && !batch->meter.stopped; index++) {
        uint64_t work = board->work, evaluations = board->evaluations;
        walk_to(beam, walker, decision_at(beam, beam->first_candidate + index)->parent);
        /* The way to a batch depends on which thread takes it, and so is free. */
        if (index == first)
            work = board->work;
        expand(beam, walker, index, batch, &random);
        batch->meter.work += board->work - work;
        meter_spend(&batch->meter, board->evaluations - evaluations);
    }
}

static void expand_batches(Beam *beam, uint32_t count, Meter *meter)
{
    g_array_set_size(beam->batches, MAX(count, beam->batches->len));
    Batch *batches = (Batch *)beam->batches->data;
    Meter before = *meter;
    for (Batch *batch = batches; batch < batches + count; batch++)
        *batch = (Batch){{batch->offers.entries, 0, batch->offers.capacity, beam->offers.bar},
                         before,
                         beam->plan.most_states,
                         NONE,
                         beam->score};
    parallel_for(threads_for(count, beam->threads), count, expand_batch, beam);
    for (const Batch *batch = batches; batch < batches + count && !meter->stopped; batch++) {
        meter->work += batch->meter.work - before.work;
        meter_spend(meter, batch->meter.evaluations - before.evaluations);
        meter->stopped |= batch->meter.stopped;
        for (size_t i = 0; i < batch->offers.count; i++)
            offers_add(&beam->offers, beam->plan.width, batch->offers.entries[i]);
        if (batch->most_states < beam->plan.most_states || batch->score > beam->score) {
            beam->score = batch->score;
            beam->plan.most_states = batch->most_states;
            walk_to(beam, beam->walkers, batch->finished);
            machine_free(beam->best);
            beam->best = beam->walkers->board->rules->machine(beam->walkers->board);
        }
    }
}

static uint32_t ancestor(const Beam *beam, uint32_t decision, uint32_t levels)
{
    while (levels--)
        decision = decision_at(beam, decision)->parent;
    return decision;
}

/* Keeps the offers that are near kin to the best. */
static void drop_far_kin(Beam *beam)
{
    Offers *offers = &beam->offers;
    ranking_sort(offers->entries, offers->count);
    uint32_t shared = ancestor(beam, beam->first_candidate + offers->entries[0].item, FARTHEST_KIN / 2);
    size_t kept = 0;
    for (size_t i = 0; i < offers->count; i++)
        if (ancestor(beam, beam->first_candidate + offers->entries[i].item, FARTHEST_KIN / 2) == shared)
            offers->entries[kept++] = offers->entries[i];
    offers->count = kept;
}

/* Makes the best offers the candidates, in their parents' order, so that each lies near the one before. */
static void accept_offers(Beam *beam, uint32_t level)
{
    Offers *offers = &beam->offers;
    offers_trim(offers, beam->plan.width);
    if (offers->count && (level + 1) % (FARTHEST_KIN / 2) == 0)
        drop_far_kin(beam);
    size_t count = 0;
    for (size_t i = 0; i < offers->count; i++) {
        Ranked entry = offers->entries[i];
        if (entry.key >= offers->bar)
            offers->entries[count++] = (Ranked){-(int64_t)entry.item, entry.item, entry.detail};
    }
    ranking_sort(offers->entries, count);
    uint32_t parents = beam->candidates->len, first_parent = beam->first_candidate;
    beam->first_candidate = beam->decisions->len;
    for (size_t i = 0; i < count; i++) {
        const Ranked *taken = &offers->entries[i];
        Candidate parent = g_array_index(beam->candidates, Candidate, taken->item);
        Decision decision = {first_parent + taken->item, parent.open, taken->detail};
        g_array_append_val(beam->decisions, decision);
        g_array_append_val(beam->candidates, parent);
    }
    g_array_remove_range(beam->candidates, 0, parents);
}

static void narrow(Beam *beam, uint32_t level)
{
    BeamPlan *plan = &beam->plan;
    if (plan->wide_levels && level > plan->wide_levels && plan->width > NARROWEST)
        plan->width -= 1 + plan->width / NARROWING;
    uint32_t room = MOST_DECISIONS - MIN(beam->decisions->len, MOST_DECISIONS);
    plan->width = MIN(plan->width, room / 8 + NARROWEST);
}

static void search(Beam *beam, Random *random, Meter *meter)
{
    for (uint32_t level = 0; beam->candidates->len && !meter->stopped; level++) {
        narrow(beam, level);
        offers_reset(&beam->offers);
        for (beam->next_candidate = 0; beam->next_candidate < beam->candidates->len && !meter->stopped;
             beam->next_candidate += BATCH * BATCHES_AT_ONCE) {
            uint32_t left = beam->candidates->len - beam->next_candidate;
            beam->seed = random_next(random);
            expand_batches(beam, MIN((left + BATCH - 1) / BATCH, BATCHES_AT_ONCE), meter);
        }
        accept_offers(beam, level);
    }
}

static GArray *array_of_one(size_t size)
{
    return g_array_set_size(g_array_new(false, true, size), 1);
}

Machine *beam_search(Board *const *boards, uint32_t threads, const BeamPlan *plan, Random *random,
                     Meter *meter)
{
    g_autofree Walker *walkers = g_new(Walker, threads);
    for (uint32_t worker = 0; worker < threads; worker++)
        walkers[worker] =
            (Walker){boards[worker], array_of_one(sizeof(uint32_t)), array_of_one(sizeof(uint32_t))};
    g_autoptr(GArray) decisions = array_of_one(sizeof(Decision)), batches = array_of_one(sizeof(Batch));
    g_autoptr(GArray) candidates = array_of_one(sizeof(Candidate));
    Beam beam = {*plan, walkers, threads, decisions, candidates, batches, .score = INT64_MIN};
    search(&beam, random, meter);
    for (Walker *walker = walkers; walker < walkers + threads; walker++) {
        walk_to(&beam, walker, 0);
        g_array_unref(walker->path);
        g_array_unref(walker->ahead);
    }
    for (uint32_t i = 0; i < batches->len; i++)
        g_free(g_array_index(batches, Batch, i).offers.entries);
    g_free(beam.offers.entries);
    return beam.best;
}
