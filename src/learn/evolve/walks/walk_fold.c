#include "learn/evolve/walks/walk_fold.h"

#include "automata/description_length.h"
#include "learn/evolve/constants.h"

#include <string.h>

enum { WORK_PER_PAIR = 12, DEEPEST_TEST = 256 };

typedef struct {
    uint32_t *cell, value;
} Change;

WalkFold *walk_fold_new(const Walks *walks, bool undoable)
{
    WalkFold *fold = g_new(WalkFold, 1);
    *fold = (WalkFold){
        .walks = walks,
        .nodes = g_new(WalkNode, walks->prefixes->nodes),
        .node_of = g_new(uint32_t, walks->most_states),
        .edge_of = g_new(uint32_t, (size_t)walks->most_states * walks->model->inputs + 1),
        .trail = undoable ? g_array_new(false, false, sizeof(Change)) : NULL,
        .queue = g_new(uint32_t, 2 * (size_t)walks->prefixes->nodes),
    };
    return fold;
}

void walk_fold_free(WalkFold *fold)
{
    if (!fold)
        return;
    g_free(fold->nodes);
    g_free(fold->node_of);
    g_free(fold->edge_of);
    g_clear_pointer(&fold->trail, g_array_unref);
    g_free(fold->queue);
    g_free(fold);
}

static inline void set(WalkFold *fold, uint32_t *cell, uint32_t value)
{
    if (fold->trail && *cell != value) {
        Change change = {cell, *cell};
        g_array_append_val(fold->trail, change);
    }
    *cell = value;
}

void walk_fold_undo(WalkFold *fold, uint32_t mark)
{
    for (uint32_t i = fold->trail->len; i-- > mark;) {
        Change change = g_array_index(fold->trail, Change, i);
        *change.cell = change.value;
    }
    g_array_set_size(fold->trail, mark);
}

static inline uint32_t *row_of(const WalkFold *fold, uint32_t state)
{
    return &fold->edge_of[(size_t)state * fold->walks->model->inputs];
}

uint32_t walk_fold_promote(WalkFold *fold, uint32_t edge)
{
    uint32_t state = fold->states;
    set(fold, &fold->states, state + 1);
    set(fold, &fold->nodes[edge].state, state);
    fold->node_of[state] = edge;
    uint32_t *row = memset(row_of(fold, state), 0, fold->walks->model->inputs * sizeof *row);
    for (uint32_t child = fold->nodes[edge].first_child; child; child = fold->nodes[child].sibling)
        row[fold->nodes[child].input] = child;
    return state;
}

void walk_fold_reset(WalkFold *fold, Bits violation_cost)
{
    memcpy(fold->nodes, fold->walks->nodes, fold->walks->prefixes->nodes * sizeof *fold->nodes);
    fold->work += fold->walks->prefixes->nodes;
    fold->states = 0;
    fold->violation_cost = violation_cost;
    walk_fold_promote(fold, 0);
}

uint32_t walk_fold_busiest(WalkFold *fold, uint32_t *source)
{
    uint32_t busiest = 0, most = 0;
    for (uint32_t state = 0; state < fold->states; state++)
        for (uint32_t edge = fold->nodes[fold->node_of[state]].first_child; edge;
             edge = fold->nodes[edge].sibling, fold->work++)
            if (fold->nodes[edge].taken > most && walk_fold_is_open(fold, edge)) {
                most = fold->nodes[edge].taken;
                busiest = edge;
                *source = state;
            }
    return busiest;
}

static inline uint32_t edge_on(const WalkFold *fold, const WalkNode *node, uint32_t input)
{
    if (node->state != NONE)
        return row_of(fold, node->state)[input];
    uint32_t edge = node->first_child;
    while (edge && fold->nodes[edge].input != input)
        edge = fold->nodes[edge].sibling;
    return edge;
}

/* All but what its edges' counts add. */
static inline Bits own_cost(const WalkFold *fold, const WalkCounts *counts)
{
    if (!counts->departures && !counts->ends)
        return counts->rejections ? fold->walks->stray_cost : 0;
    return walk_model_state(fold->walks->model, counts) +
           (counts->ends ? counts->rejections * fold->violation_cost : 0);
}

/* What it saves to make two nodes one, their children aside. Counts the taken edges that only `gone` has. */
static inline Bits pair_saving(const WalkFold *fold, const WalkNode *kept, const WalkNode *gone,
                               uint32_t *fresh)
{
    const WalkModel *model = fold->walks->model;
    Bits saving = 0;
    *fresh = gone->counts.symbols;
    for (uint32_t edge = kept->counts.symbols && gone->counts.symbols ? gone->first_child : 0; edge;
         edge = fold->nodes[edge].sibling) {
        uint32_t own = fold->nodes[edge].taken, twin = own ? edge_on(fold, kept, fold->nodes[edge].input) : 0;
        uint32_t other = twin ? fold->nodes[twin].taken : 0;
        if (!other)
            continue;
        --*fresh;
        saving += walk_model_choice(model, (uint64_t)own + other) - walk_model_choice(model, own) -
                  walk_model_choice(model, other);
    }
    const WalkCounts *a = &kept->counts, *b = &gone->counts;
    WalkCounts both = {a->symbols + *fresh, a->departures + b->departures, a->ends + b->ends,
                       a->passes + b->passes, a->rejections + b->rejections};
    return saving + own_cost(fold, a) + own_cost(fold, b) - own_cost(fold, &both);
}

Bits walk_fold_compare_states(WalkFold *fold, uint32_t first, uint32_t second, Bits edge_cost)
{
    const WalkNode *gone = &fold->nodes[fold->node_of[second]];
    uint32_t fresh = 0;
    Bits saving = pair_saving(fold, &fold->nodes[fold->node_of[first]], gone, &fresh);
    fold->work += WORK_PER_PAIR;
    return saving + ((Bits)gone->counts.symbols - fresh - 1) * edge_cost;
}

typedef struct {
    WalkFold *fold;
    uint32_t edge, node; /* the edge would lead to the node */
    Bits edge_cost, saving;
} Test;

/* Returns the most that could be gained by keeping `gone` and some top of its tree apart, or anything above
 * `slack` once it is past that. */
static Bits compare(Test *test, const WalkNode *kept, const WalkNode *gone, Bits slack, uint32_t depth)
{
    WalkFold *fold = test->fold;
    uint32_t fresh = 0;
    Bits saving = pair_saving(fold, kept, gone, &fresh);
    fold->work += WORK_PER_PAIR;
    test->saving += saving - (kept->state == NONE ? 0 : fresh * test->edge_cost);
    uint32_t shared = gone->counts.symbols - fresh;
    Bits apart = -saving - (MAX(shared, 1) - 1) * test->edge_cost - (Bits)APART_BITS * BIT;
    for (uint32_t edge = gone->first_child; edge && apart <= slack && depth < DEEPEST_TEST;
         edge = fold->nodes[edge].sibling) {
        uint32_t twin = edge_on(fold, kept, fold->nodes[edge].input);
        if (!twin)
            continue;
        uint32_t target = twin == test->edge ? test->node : fold->nodes[twin].target;
        apart += compare(test, &fold->nodes[target], &fold->nodes[edge], slack - apart, depth + 1);
    }
    return MAX(apart, 0);
}

Bits walk_fold_test(WalkFold *fold, uint32_t state, uint32_t edge, Bits edge_cost, Bits slack)
{
    Test test = {fold, edge, fold->node_of[state], edge_cost};
    return compare(&test, &fold->nodes[test.node], &fold->nodes[edge], slack, 0) > slack ? CONTRADICTION
                                                                                         : test.saving;
}

Bits walk_fold_merge(WalkFold *fold, uint32_t state, uint32_t edge)
{
    set(fold, &fold->nodes[edge].target, fold->node_of[state]);
    Bits saving = 0;
    uint32_t *queue = fold->queue, queued = 0;
    queue[queued++] = fold->node_of[state];
    queue[queued++] = edge;
    while (queued) {
        const WalkNode *gone = &fold->nodes[queue[--queued]];
        WalkNode *kept = &fold->nodes[queue[--queued]];
        uint32_t fresh = gone->counts.symbols;
        /* Only a fold that is searched needs the figure. */
        saving += fold->trail ? pair_saving(fold, kept, gone, &fresh) : 0;
        fold->work += fold->trail ? 2 * WORK_PER_PAIR : WORK_PER_PAIR / 3;
        WalkCounts *counts = &kept->counts;
        set(fold, &counts->departures, counts->departures + gone->counts.departures);
        set(fold, &counts->ends, counts->ends + gone->counts.ends);
        set(fold, &counts->passes, counts->passes + gone->counts.passes);
        set(fold, &counts->rejections, counts->rejections + gone->counts.rejections);
        for (uint32_t child = gone->first_child, later = 0; child; child = later) {
            WalkNode *node = &fold->nodes[child];
            later = node->sibling;
            uint32_t twin = edge_on(fold, kept, node->input);
            set(fold, &counts->symbols,
                counts->symbols + (node->taken && !(twin && fold->nodes[twin].taken)));
            if (twin) {
                set(fold, &fold->nodes[twin].taken, fold->nodes[twin].taken + node->taken);
                queue[queued++] = fold->nodes[twin].target;
                queue[queued++] = child;
                continue;
            }
            set(fold, &node->sibling, kept->first_child);
            set(fold, &kept->first_child, child);
            if (kept->state != NONE)
                set(fold, &row_of(fold, kept->state)[node->input], child);
        }
    }
    return saving;
}

Bits walk_fold_cost(const WalkFold *fold)
{
    const WalkModel *model = fold->walks->model;
    Bits cost = 0;
    for (uint32_t state = 0; state < fold->states; state++) {
        const WalkNode *node = &fold->nodes[fold->node_of[state]];
        cost += own_cost(fold, &node->counts);
        for (uint32_t edge = node->first_child; edge; edge = fold->nodes[edge].sibling)
            cost -= walk_model_choice(model, fold->nodes[edge].taken);
    }
    return cost;
}

/* Where no word has ended either way, a fair chance is enough: few rejected words follow the machine to their
 * end. Without rejected words, the machine is to show only what was seen. */
static bool accepts(const Walks *walks, const WalkCounts *counts)
{
    if (counts->ends || counts->rejections || !walks->rejected_words)
        return counts->ends;
    WalkCounts rejecting = *counts;
    rejecting.rejections = 1;
    Bits gap = walk_model_state(walks->model, &rejecting) - walk_model_state(walks->model, counts);
    return chance_of_bits(&walks->model->tables, MAX(gap, 0)) < CERTAINTY / 100 * (100 - ACCEPTING_PERCENT);
}

Machine *walk_fold_machine(const WalkFold *fold)
{
    const PrefixTree *prefixes = fold->walks->prefixes;
    Machine *machine = machine_new(KIND_DFA, fold->states, prefixes->inputs, prefixes->outputs);
    for (uint32_t state = 0; state < fold->states; state++) {
        const WalkNode *node = &fold->nodes[fold->node_of[state]];
        machine->output[state] = accepts(fold->walks, &node->counts) ? ACCEPT : REJECT;
        for (uint32_t edge = node->first_child; edge; edge = fold->nodes[edge].sibling)
            if (fold->nodes[edge].taken)
                machine->next[machine_transition(machine, state, fold->nodes[edge].input)] =
                    fold->nodes[fold->nodes[edge].target].state;
    }
    return machine;
}

Individual *walk_fold_individual(const WalkFold *fold)
{
    Individual *individual = individual_blank(walk_fold_machine(fold), MODEL_WALKS);
    for (uint32_t state = 0; state < fold->states; state++) {
        const WalkNode *node = &fold->nodes[fold->node_of[state]];
        individual->errors += node->counts.ends ? node->counts.rejections : 0;
        for (uint32_t edge = node->first_child; edge; edge = fold->nodes[edge].sibling) {
            uint32_t taken = fold->nodes[edge].taken;
            individual->traffic[machine_transition(individual->machine, state, fold->nodes[edge].input)] =
                taken;
            individual->weak += taken && taken <= WEAK_USES;
        }
    }
    const Walks *walks = fold->walks;
    individual->cost = walk_fold_cost(fold) + description_of_habitual_targets(individual->machine) -
                       walks->blind_cost +
                       (Bits)individual->errors * (walks->violation_cost - fold->violation_cost);
    if (individual->errors && !walks->noisy)
        individual->model = MODEL_DRAFT;
    individual->explains = individual->cost < walks->unexplained;
    return individual;
}
