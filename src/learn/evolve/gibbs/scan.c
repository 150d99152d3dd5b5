#include "learn/evolve/gibbs/scan.h"

#include "learn/evolve/constants.h"

enum {
    MOST_FORKS = 40, /* on one path; there is evidence enough before that */
    HOPELESS = -HOPELESS_BITS * BIT,
};

/* A node of the branch. Node 0 is its top, so 0 also ends a list. */
typedef struct {
    uint32_t node, input;
    Majority majority;
    uint32_t first_child, sibling;
} BranchNode;

/* One comparison: how far it has come from which candidate. */
typedef struct {
    uint32_t candidate, node;
} Walker;

struct Scan {
    const Quotient *quotient;
    BranchNode *branch;
    uint32_t branch_size;
    uint32_t *place_of; /* by node; stale for those outside the branch */
    Ranked *candidates;
    Walker *walkers;
    uint32_t capacity, most_clashes;
    uint64_t work;
};

Scan *scan_new(const Quotient *quotient)
{
    Scan *scan = g_new0(Scan, 1);
    scan->quotient = quotient;
    scan->branch = g_new(BranchNode, quotient->tree->size);
    scan->place_of = g_new0(uint32_t, quotient->node_capacity);
    return scan;
}

void scan_free(Scan *scan)
{
    if (!scan)
        return;
    g_free(scan->branch);
    g_free(scan->place_of);
    g_free(scan->candidates);
    g_free(scan->walkers);
    g_free(scan);
}

static inline bool is_in_branch(const Scan *scan, uint32_t node)
{
    uint32_t at = scan->place_of[node];
    return at < scan->branch_size && scan->branch[at].node == node;
}

static void list_branch(Scan *scan)
{
    const Quotient *quotient = scan->quotient;
    const SampleTree *tree = quotient->tree;
    scan->branch_size = 0;
    for (uint32_t i = 0; i < quotient->top_count; i++) {
        uint32_t top = quotient->tops[i], end = tree->steps[top].end;
        scan->work += end - top;
        for (uint32_t step = top; step < end; step++) {
            const Place *place = &quotient->place[step];
            if (is_in_branch(scan, place->node))
                continue;
            uint32_t at = scan->place_of[place->node] = scan->branch_size++;
            scan->branch[at] =
                (BranchNode){place->node, tree->steps[step].input,
                             quotient->tally.majority[tree->mealy ? place->edge : place->node]};
            if (at) {
                BranchNode *parent =
                    &scan->branch[scan->place_of[quotient->place[tree->steps[step].parent].node]];
                scan->branch[at].sibling = parent->first_child;
                parent->first_child = at;
            }
        }
    }
}

static inline int32_t evidence(const Comparison *comparison, Majority own, Majority other)
{
    const int32_t *row = (own ^ other) < LEADS ? comparison->agreeing : comparison->differing;
    return row[other % LEADS];
}

/* Takes every walker one step, and packs those that go on into `to`. Half of them stop at each step, so the
 * loop has no branch that depends on which. */
static inline __attribute__((always_inline)) uint32_t advance_by(Scan *scan, const EdgeIndex *index,
                                                                 bool mealy, const BranchNode *at,
                                                                 const Walker *from, uint32_t count,
                                                                 Walker *to)
{
    const uint32_t *target = scan->quotient->target, top = scan->branch[0].node, input = at->input;
    const Majority *majorities = scan->quotient->tally.majority, majority = at->majority;
    const Comparison *comparison = &scan->quotient->tree->model->comparisons[majority];
    Ranked *candidates = scan->candidates;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        Walker walker = from[i];
        Ranked *candidate = &candidates[walker.candidate];
        uint32_t edge = edge_index_find(index, walker.node, input);
        /* The edge that was cut would lead to the candidate. */
        walker.node = target[edge] == top ? candidate->item : target[edge];
        bool alive = walker.node != NO_NODE;
        if (majority) {
            int32_t gain = evidence(comparison, majority, majorities[mealy ? edge : walker.node]);
            bool clash = gain == IMPOSSIBLE;
            candidate->key += clash ? 0 : gain;
            candidate->detail += clash;
            alive &= !clash & (candidate->key > HOPELESS);
        }
        to[kept] = walker;
        kept += alive;
    }
    return kept;
}

static uint32_t advance(Scan *scan, const BranchNode *at, const Walker *from, uint32_t count, Walker *to)
{
    scan->work += count + 4;
    const EdgeIndex *index = &scan->quotient->index;
    bool mealy = scan->quotient->tree->mealy;
    if (!index->row)
        return advance_by(scan, index, mealy, at, from, count, to);
    const EdgeIndex rows = {.row = index->row};
    return mealy ? advance_by(scan, &rows, true, at, from, count, to)
                 : advance_by(scan, &rows, false, at, from, count, to);
}

static inline bool has_hope(const Scan *scan, const Ranked *candidate)
{
    return (candidate->key > HOPELESS) & (candidate->detail <= scan->most_clashes);
}

static uint32_t drop_hopeless(const Scan *scan, Walker *walkers, uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        walkers[kept] = walkers[i];
        kept += has_hope(scan, &scan->candidates[walkers[i].candidate]);
    }
    return kept;
}

static void compare_below(Scan *scan, uint32_t parent, Walker *walkers, uint32_t count, uint32_t forks)
{
    for (uint32_t child = scan->branch[parent].first_child; child && count;) {
        const BranchNode *at = &scan->branch[child];
        if (!at->sibling) {
            count = advance(scan, at, walkers, count, walkers);
            child = at->first_child;
            continue;
        }
        uint32_t going = advance(scan, at, walkers, count, walkers + count);
        if (going && forks < MOST_FORKS) {
            compare_below(scan, child, walkers + count, going, forks + 1);
            count = drop_hopeless(scan, walkers, count);
        }
        child = at->sibling;
    }
}

Ranked *scan_branch(Scan *scan, const uint32_t *nodes, uint32_t count, uint32_t excluded,
                    uint32_t most_clashes, uint32_t *found, Meter *meter)
{
    const Quotient *quotient = scan->quotient;
    if (count > scan->capacity) {
        scan->capacity = 2 * count;
        scan->candidates = g_renew(Ranked, scan->candidates, scan->capacity);
        scan->walkers = g_renew(Walker, scan->walkers, (size_t)scan->capacity * (MOST_FORKS + 2));
    }
    scan->work = 2 * (uint64_t)count;
    scan->most_clashes = most_clashes;
    list_branch(scan);
    /* A Mealy machine's output stays with the edge, wherever that leads. */
    Majority own = quotient->tree->mealy ? 0 : scan->branch[0].majority;
    const Comparison *comparison = &quotient->tree->model->comparisons[own];
    uint32_t listed = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t node = nodes[i];
        Bits start = own ? evidence(comparison, own, quotient->tally.majority[node]) : 0;
        scan->candidates[listed] = (Ranked){start, node};
        scan->walkers[listed] = (Walker){listed, node};
        bool outside = scan->branch[MIN(scan->place_of[node], scan->branch_size - 1)].node != node;
        listed += outside & (quotient->entries[node] > 0) & (node != excluded) & (start > HOPELESS);
    }
    compare_below(scan, 0, scan->walkers, listed, 0);
    *found = 0;
    for (uint32_t i = 0; i < listed; i++) {
        scan->candidates[*found] = scan->candidates[i];
        *found += has_hope(scan, &scan->candidates[i]);
    }
    meter->work += scan->work;
    return scan->candidates;
}
