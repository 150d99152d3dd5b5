#include "learn/exact/choose.h"

/* At most this many blue nodes have their merges tested. */
enum { SHORTLIST = 14 };

/* With this few states to spare a branch dies within a few decisions. If the sieve is sharp, it is cheaper
 * just to try them than to test them first. */
enum { MOST_SPARE_WITHOUT_TESTS = 2 };

/* What an alternative is expected to cost. A merge with much evidence survives longer, so that is added. */
enum { COST_OF_PROMOTION = 14, COST_OF_MERGE = 16, MOST_COSTLY_EVIDENCE = 1024 };

/* Even a light node is worth deciding if it has few alternatives. */
enum { BASE_MASS = 16, MOST_MASS = 1 << 20 };

typedef struct {
    uint64_t *place, value;
} Change;

/* A blue node with its alternatives so far. */
typedef struct {
    Alternatives alternatives;
    int32_t *evidence;
    uint64_t cost, worth;
} Candidate;

struct Chooser {
    Fold *fold;
    Meter *meter;
    uint32_t bound, words;
    uint64_t *failed; /* by blue node, a set of `words` words: the states that it is known not to fit */
    Change *trail;
    size_t trail_length, trail_capacity;
    Candidate candidates[2];
    bool sieve_is_sharp;
    uint64_t effort;
};

Chooser *chooser_new(Fold *fold, uint32_t bound, Meter *meter)
{
    const PrefixTree *tree = fold->tree;
    Chooser *chooser = g_new(Chooser, 1);
    *chooser = (Chooser){
        .fold = fold,
        .meter = meter,
        .bound = bound,
        .words = (bound + 63) / 64,
        .sieve_is_sharp = fold->sketch && 2 * (uint64_t)fold->mass[0] > tree->nodes,
    };
    size_t blues = MIN((size_t)bound * tree->inputs->size + 1, tree->nodes);
    chooser->failed = g_new0(uint64_t, blues * chooser->words);
    for (int i = 0; i < 2; i++) {
        chooser->candidates[i].alternatives.states = g_new(uint32_t, bound + 1);
        chooser->candidates[i].evidence = g_new(int32_t, bound + 1);
    }
    return chooser;
}

void chooser_free(Chooser *chooser)
{
    for (int i = 0; i < 2; i++) {
        g_free(chooser->candidates[i].alternatives.states);
        g_free(chooser->candidates[i].evidence);
    }
    g_free(chooser->failed);
    g_free(chooser->trail);
    g_free(chooser);
}

size_t chooser_mark(const Chooser *chooser)
{
    return chooser->trail_length;
}

void chooser_undo(Chooser *chooser, size_t mark)
{
    while (chooser->trail_length > mark) {
        Change change = chooser->trail[--chooser->trail_length];
        *change.place = change.value;
    }
}

uint64_t chooser_effort(const Chooser *chooser)
{
    return chooser->effort;
}

static void remember_failures(Chooser *chooser, uint64_t *place, uint64_t states)
{
    if (chooser->trail_length == chooser->trail_capacity) {
        chooser->trail_capacity = 2 * chooser->trail_capacity + 256;
        chooser->trail = g_renew(Change, chooser->trail, chooser->trail_capacity);
    }
    chooser->trail[chooser->trail_length++] = (Change){place, *place};
    *place |= states;
}

/* Of the 64 states from `first`, those that `blue` may still fit. */
static inline uint64_t open_states(const Chooser *chooser, uint32_t blue, uint32_t first)
{
    return fold_sieve(chooser->fold, first, blue) &
           ~chooser->failed[(size_t)blue * chooser->words + first / 64];
}

static inline uint32_t worth(const Fold *fold, uint32_t blue)
{
    return MIN(fold_blue_mass(fold, blue), MOST_MASS) + BASE_MASS;
}

/* Worth for each open alternative, above the blue node's number, or 0 if it has no alternative at all. */
static inline uint64_t rate(Chooser *chooser, uint32_t blue, uint32_t cost)
{
    for (uint32_t first = 0; first < chooser->fold->states; first += 64) {
        cost += COST_OF_MERGE * __builtin_popcountll(open_states(chooser, blue, first));
        chooser->effort++;
    }
    return cost ? (uint64_t)(1024 * worth(chooser->fold, blue) / cost) << 32 | blue : 0;
}

/* Fills `list` with the best rated blue nodes in falling order, and returns how many there are. */
static inline uint32_t make_shortlist(Chooser *chooser, uint32_t base_cost, uint64_t *list, uint32_t length)
{
    const Fold *fold = chooser->fold;
    uint32_t count = 0;
    list[0] = 0;
    for (uint32_t blue = fold_first_blue(fold); blue; blue = fold->blue[blue].later) {
        uint64_t rating = rate(chooser, blue, base_cost);
        if (!rating) {
            list[0] = blue;
            return 1;
        }
        uint32_t at = length == 1 ? 0 : count;
        for (; at && list[at - 1] < rating; at--)
            list[at] = list[at - 1];
        list[at] = length == 1 ? MAX(list[0], rating) : rating;
        count += count < length;
    }
    return count;
}

static bool is_cheaper(const Candidate *a, const Candidate *b)
{
    return a->cost * b->worth < b->cost * a->worth;
}

static void add_alternative(Candidate *candidate, uint32_t state, int32_t evidence)
{
    uint32_t *states = candidate->alternatives.states, at = candidate->alternatives.count++;
    for (; at && candidate->evidence[at - 1] < evidence; at--) {
        states[at] = states[at - 1];
        candidate->evidence[at] = candidate->evidence[at - 1];
    }
    states[at] = state;
    candidate->evidence[at] = evidence;
}

/* Lists the states that a blue node may fit. Gives up, returning false, once it cannot beat `best`. */
static bool assess(Chooser *chooser, Candidate *candidate, const Candidate *best, bool tests)
{
    Fold *fold = chooser->fold;
    uint32_t blue = candidate->alternatives.blue;
    uint64_t *failed = &chooser->failed[(size_t)blue * chooser->words];
    for (uint32_t first = 0; first < fold->states; first += 64, failed++) {
        uint64_t failures = 0;
        bool beaten = false;
        for (uint64_t open = open_states(chooser, blue, first); open && !beaten; open &= open - 1) {
            uint32_t state = first + __builtin_ctzll(open);
            if (tests && !meter_admit(chooser->meter, fold->work))
                return false;
            int32_t evidence = tests ? fold_test(fold, state, blue) : 0;
            if (evidence == FOLD_CONFLICT) {
                failures |= open & -open;
                continue;
            }
            add_alternative(candidate, state, evidence);
            candidate->cost += COST_OF_MERGE + MIN(evidence, MOST_COSTLY_EVIDENCE);
            beaten = best && !is_cheaper(candidate, best);
        }
        if (failures)
            remember_failures(chooser, failed, failures);
        if (beaten)
            return false;
    }
    return true;
}

const Alternatives *chooser_choose(Chooser *chooser)
{
    bool may_promote = chooser->fold->states < chooser->bound;
    bool tests =
        !chooser->sieve_is_sharp || chooser->bound - chooser->fold->states > MOST_SPARE_WITHOUT_TESTS;
    uint32_t base_cost = may_promote ? COST_OF_PROMOTION : 0;
    uint64_t list[SHORTLIST + 1];
    uint32_t count = tests ? make_shortlist(chooser, base_cost, list, SHORTLIST)
                           : make_shortlist(chooser, base_cost, list, 1);
    Candidate *candidate = &chooser->candidates[0], *best = candidate;
    for (uint32_t i = 0; i < count; i++) {
        candidate->alternatives.blue = (uint32_t)list[i];
        candidate->alternatives.count = 0;
        candidate->worth = worth(chooser->fold, candidate->alternatives.blue);
        candidate->cost = base_cost;
        if (!assess(chooser, candidate, i ? best : NULL, tests) && i)
            continue;
        best = candidate;
        candidate = &chooser->candidates[best == &chooser->candidates[0]];
        if (best->alternatives.count + may_promote <= 1)
            break;
    }
    if (may_promote)
        best->alternatives.states[best->alternatives.count++] = NONE;
    return &best->alternatives;
}
