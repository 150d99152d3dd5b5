#include "learn/evolve/regrow.h"

#include "learn/evolve/ranking.h"

enum {
    EVIDENCE_UNIT = BIT / 16,
    BEHIND = 25 * BIT,   /* a candidate this far behind the best is dropped, however wide the beam */
    FRINGE_WINDOW = 256, /* blue nodes among which the busiest is sought */
    MOST_OPEN_DEPTH = 4096,
    WORK_PER_SIEVE = 10,
    NARROWING = 12, /* past its wide levels, a beam loses one lane in this many at each */
    NARROWEST = 16,
};

/* In place of a state. */
#define PROMOTE NONE

/* The candidates share one fold. Their decisions form a tree, which is toured with undo at every level. */
typedef struct {
    uint32_t blue, state; /* the decision that leads here */
    uint32_t first_child, sibling;
    uint32_t next_blue; /* of a leaf: what its children decide */
} Lane;

typedef struct {
    Fold *fold;
    const BitTables *tables;
    RegrowPlan plan;
    Random *random;
    Effort *effort;
    GArray *lanes; /* of Lane; 0 ends a list */
    uint32_t spare_lane;
    Ranked *offers; /* for the next level: the parent lane, and the state */
    size_t offer_count;
    Bits bar; /* what an offer has to beat */
    Machine *smallest;
} Beam;

bool regrow_suits(const SampleTree *tree)
{
    return !tree->model->noisy && tree->raw_cost / EVIDENCE_UNIT + tree->size <= INT32_MAX;
}

Fold *regrow_fold_new(const SampleTree *tree)
{
    const PrefixTree *prefixes = tree->prefixes;
    g_autofree uint8_t *evidence = g_new(uint8_t, prefixes->label_count + 1);
    for (uint32_t label = 0; label < prefixes->label_count; label++)
        evidence[label] = CLAMP((tree->model->cost[label] + EVIDENCE_UNIT / 2) / EVIDENCE_UNIT, 1, UINT8_MAX);
    return fold_new(prefixes, evidence);
}

static void inherit(Fold *fold, const Machine *guide)
{
    g_autofree uint32_t *state_of = g_new(uint32_t, guide->states);
    g_autofree uint32_t *guide_state = g_new(uint32_t, guide->states);
    for (uint32_t state = 0; state < guide->states; state++)
        state_of[state] = NONE;
    state_of[guide->initial] = 0;
    guide_state[0] = guide->initial;
    for (uint32_t blue = 1; blue < fold->blue_end; blue++) {
        const Blue *at = &fold->blue[blue];
        uint32_t target = guide->next[machine_transition(guide, guide_state[at->state], at->input)];
        if (target == NONE)
            continue;
        if (state_of[target] != NONE) {
            fold_merge(fold, state_of[target], blue);
            continue;
        }
        state_of[target] = fold->states;
        guide_state[fold->states] = target;
        fold_promote(fold, blue);
    }
}

static Lane *lane_at(const Beam *beam, uint32_t lane)
{
    return &g_array_index(beam->lanes, Lane, lane);
}

/* The log prior of a decision, when each transition leads to any of the guessed states alike. A guess that
 * is too low makes further states dear, but not impossible. */
static Bits prior(const Beam *beam, uint32_t state)
{
    uint32_t guess = beam->plan.states, states = beam->fold->states;
    uint32_t ways = state == PROMOTE && states < guess ? guess - states : 1;
    return bits_of(beam->tables, ways) - bits_of(beam->tables, guess);
}

/* Returns the decision's log posterior. */
static Bits decide(Beam *beam, const Lane *lane)
{
    Bits score = prior(beam, lane->state);
    if (lane->state == PROMOTE)
        fold_promote(beam->fold, lane->blue);
    else
        score += (Bits)fold_merge(beam->fold, lane->state, lane->blue) * EVIDENCE_UNIT;
    return score;
}

static void trim_offers(Beam *beam)
{
    if (beam->offer_count <= beam->plan.width)
        return;
    beam->offer_count = ranking_select(beam->offers, beam->offer_count, beam->plan.width);
    beam->bar = MAX(beam->bar, beam->offers[beam->offer_count - 1].key);
}

static void offer(Beam *beam, uint32_t lane, uint32_t state, Bits score)
{
    score += random_below(beam->random, BIT / 4);
    if (score <= beam->bar)
        return;
    beam->bar = MAX(beam->bar, score - BEHIND);
    beam->offers[beam->offer_count++] = (Ranked){score, lane, state};
    if (beam->offer_count == 2 * (size_t)beam->plan.width)
        trim_offers(beam);
}

static uint32_t busiest_blue(const Beam *beam)
{
    const Fold *fold = beam->fold;
    uint32_t busiest = fold_first_blue(fold), seen = 0;
    for (uint32_t blue = busiest; blue && seen < FRINGE_WINDOW; blue = fold->blue[blue].later, seen++)
        if (fold_blue_mass(fold, blue) > fold_blue_mass(fold, busiest))
            busiest = blue;
    beam->effort->work += seen;
    return busiest;
}

static void expand(Beam *beam, uint32_t lane, Bits score)
{
    Fold *fold = beam->fold;
    if (fold->states > beam->plan.most_states)
        return;
    uint32_t blue = lane_at(beam, lane)->next_blue = busiest_blue(beam);
    if (!blue) {
        machine_free(beam->smallest);
        beam->smallest = fold_machine(fold);
        beam->plan.most_states = fold->states - 1;
        return;
    }
    if (fold->states < beam->plan.most_states)
        offer(beam, lane, PROMOTE, score + prior(beam, PROMOTE));
    score += prior(beam, 0);
    if (score + (Bits)fold_blue_mass(fold, blue) * EVIDENCE_UNIT < beam->bar ||
        !effort_admit(beam->effort, fold->states))
        return;
    for (uint32_t first = 0; first < fold->states; first += 64) {
        beam->effort->work += WORK_PER_SIEVE;
        for (uint64_t passed = fold_sieve(fold, first, blue); passed; passed &= passed - 1) {
            uint32_t state = first + __builtin_ctzll(passed);
            int32_t evidence = fold_test(fold, state, blue);
            if (evidence != FOLD_CONFLICT)
                offer(beam, lane, state, score + (Bits)evidence * EVIDENCE_UNIT);
        }
    }
}

static void charge_fold(Beam *beam, uint64_t *charged)
{
    beam->effort->work += (beam->fold->work - *charged) * WORK_PER_FOLDED_PAIR;
    *charged = beam->fold->work;
}

/* Expands the leaves that lie `depth` below `lane`, and prunes the lanes that have none. */
static void tour(Beam *beam, uint32_t lane, uint32_t depth, Bits score, uint64_t *charged)
{
    if (!depth) {
        expand(beam, lane, score);
        charge_fold(beam, charged);
        return;
    }
    for (uint32_t *link = &lane_at(beam, lane)->first_child; *link && !beam->effort->stopped;) {
        uint32_t index = *link;
        Lane *child = lane_at(beam, index);
        if (depth == 1 || child->first_child) {
            size_t mark = fold_mark(beam->fold);
            tour(beam, index, depth - 1, score + decide(beam, child), charged);
            fold_undo(beam->fold, mark);
        }
        if (depth == 1 || child->first_child) {
            link = &child->sibling;
        } else {
            *link = child->sibling;
            child->sibling = beam->spare_lane;
            beam->spare_lane = index;
        }
    }
}

static void accept_offers(Beam *beam)
{
    trim_offers(beam);
    for (size_t i = 0; i < beam->offer_count; i++) {
        const Ranked *taken = &beam->offers[i];
        if (taken->key < beam->bar)
            continue;
        uint32_t index = beam->spare_lane;
        if (index) {
            beam->spare_lane = lane_at(beam, index)->sibling;
        } else {
            index = beam->lanes->len;
            g_array_set_size(beam->lanes, index + 1);
        }
        Lane *parent = lane_at(beam, taken->item);
        *lane_at(beam, index) = (Lane){parent->next_blue, taken->detail, .sibling = parent->first_child};
        parent->first_child = index;
    }
}

static void search_beam(Beam *beam, uint64_t *charged)
{
    uint32_t root = 1;
    for (uint32_t depth = 0, level = 0; effort_admit(beam->effort, 0); level++) {
        if (beam->plan.wide_levels && level > beam->plan.wide_levels && beam->plan.width > NARROWEST)
            beam->plan.width -= beam->plan.width / NARROWING;
        beam->offer_count = 0;
        beam->bar = INT64_MIN;
        tour(beam, root, depth, 0, charged);
        if (!beam->offer_count)
            return;
        accept_offers(beam);
        /* What all candidates share is decided for good, and so is what is too old to keep touring. */
        for (depth++; depth > 1; depth--) {
            uint32_t child = lane_at(beam, root)->first_child;
            if (!child || (lane_at(beam, child)->sibling && depth < MOST_OPEN_DEPTH))
                break;
            decide(beam, lane_at(beam, child));
            root = child;
        }
    }
}

Machine *regrow(Fold *fold, const BitTables *tables, const Machine *guide, const RegrowPlan *plan,
                Random *random, Effort *effort)
{
    g_autoptr(GArray) lanes = g_array_new(false, true, sizeof(Lane));
    g_array_set_size(lanes, 2);
    g_autofree Ranked *offers = g_new(Ranked, 2 * (size_t)plan->width);
    Beam beam = {fold, tables, *plan, random, effort, lanes, .offers = offers};
    uint64_t charged = fold->work;
    if (guide)
        inherit(fold, guide);
    search_beam(&beam, &charged);
    fold_undo(fold, 0);
    charge_fold(&beam, &charged);
    return beam.smallest;
}
