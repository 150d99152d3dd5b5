#include "learn/evolve/walks/walk_fold.h"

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
        .habits = habits_new(&walks->model->tables, walks->most_states),
        .undoable = undoable,
        .trail = g_array_new(false, false, sizeof(Change)),
        .marks = g_array_new(false, false, sizeof(uint32_t)),
        .merges = g_new(Merge, walks->most_states),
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
    habits_free(fold->habits);
    g_array_unref(fold->trail);
    g_array_unref(fold->marks);
    g_free(fold->merges);
    g_free(fold->queue);
    g_free(fold);
}

/* Sets a cell, which undoing gives the value `former`. */
static inline void change(WalkFold *fold, uint32_t *cell, uint32_t value, uint32_t former)
{
    if (fold->undoable)
        g_array_append_val(fold->trail, ((Change){cell, former}));
    *cell = value;
}

static inline void set(WalkFold *fold, uint32_t *cell, uint32_t value)
{
    if (*cell != value)
        change(fold, cell, value, *cell);
}

static void roll_back(WalkFold *fold, uint32_t mark)
{
    for (uint32_t i = fold->trail->len; i-- > mark;) {
        Change undone = g_array_index(fold->trail, Change, i);
        *undone.cell = undone.value;
    }
    g_array_set_size(fold->trail, mark);
}

static inline uint32_t *row_of(const WalkFold *fold, uint32_t state)
{
    return &fold->edge_of[(size_t)state * fold->walks->model->inputs];
}

static void promote(WalkFold *fold, uint32_t edge)
{
    uint32_t state = fold->states;
    set(fold, &fold->states, state + 1);
    set(fold, &fold->nodes[edge].state, state);
    fold->node_of[state] = edge;
    uint32_t *row = memset(row_of(fold, state), 0, fold->walks->model->inputs * sizeof *row);
    for (uint32_t child = fold->nodes[edge].first_child; child; child = fold->nodes[child].sibling)
        row[fold->nodes[child].input] = child;
}

void walk_fold_reset(WalkFold *fold, Bits violation_cost)
{
    memcpy(fold->nodes, fold->walks->nodes, fold->walks->prefixes->nodes * sizeof *fold->nodes);
    fold->work += fold->walks->prefixes->nodes;
    fold->states = 0;
    fold->violation_cost = violation_cost;
    habits_reset(fold->habits);
    promote(fold, 0);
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

static inline bool is_blank(const WalkNode *node)
{
    return !(node->counts.departures | node->counts.ends | node->counts.rejections);
}

/* All but what its edges' counts add. */
static inline Bits own_cost(const WalkFold *fold, const WalkCounts *counts)
{
    if (!counts->departures && !counts->ends)
        return counts->rejections ? fold->walks->stray_cost : 0;
    return walk_model_state(fold->walks->model, counts) +
           (counts->ends ? counts->rejections * fold->violation_cost : 0);
}

static inline Bits price_of(const WalkFold *fold, WalkNode *node)
{
    if (!node->priced)
        node->price = own_cost(fold, &node->counts);
    node->priced = true;
    return node->price;
}

/* What it saves to make two nodes one, their children aside. Counts the taken edges that only `gone` has. */
static inline Bits pair_saving(const WalkFold *fold, WalkNode *kept, WalkNode *gone, uint32_t *fresh)
{
    const WalkModel *model = fold->walks->model;
    Bits saving = 0;
    *fresh = gone->counts.symbols;
    if (is_blank(kept) || is_blank(gone))
        return 0;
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
    return saving + price_of(fold, kept) + price_of(fold, gone) - own_cost(fold, &both);
}

typedef struct {
    WalkFold *fold;
    uint32_t edge, node; /* the edge would lead to the node */
} Test;

/* Returns the most that could be gained by keeping `gone` and some top of its tree apart, or anything above
 * `slack` once it is past that. */
static Bits compare(const Test *test, WalkNode *kept, WalkNode *gone, Bits slack, uint32_t depth)
{
    WalkFold *fold = test->fold;
    uint32_t fresh = 0;
    Bits saving = pair_saving(fold, kept, gone, &fresh);
    fold->work += WORK_PER_PAIR;
    /* A further state has to name its targets. */
    Bits apart = -saving - (Bits)MAX(gone->counts.symbols - fresh, 1) * TARGET_BITS * BIT;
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

static Bits merge(WalkFold *fold, uint32_t state, uint32_t edge)
{
    set(fold, &fold->nodes[edge].target, fold->node_of[state]);
    Bits saving = 0;
    uint32_t *queue = fold->queue, queued = 0;
    queue[queued++] = fold->node_of[state];
    queue[queued++] = edge;
    while (queued) {
        WalkNode *gone = &fold->nodes[queue[--queued]];
        WalkNode *kept = &fold->nodes[queue[--queued]];
        uint32_t fresh = gone->counts.symbols;
        /* Only a fold that is searched needs the figure. */
        saving += fold->undoable ? pair_saving(fold, kept, gone, &fresh) : 0;
        fold->work += fold->undoable ? 2 * WORK_PER_PAIR : WORK_PER_PAIR / 3;
        WalkCounts *counts = &kept->counts;
        change(fold, &kept->priced, false, false);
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

static Bits try_merge(WalkFold *fold, uint32_t state, uint32_t edge)
{
    bool undoable = fold->undoable;
    uint32_t mark = fold->trail->len;
    fold->undoable = true;
    Bits saving = merge(fold, state, edge);
    roll_back(fold, mark);
    fold->undoable = undoable;
    return saving;
}

Outlook walk_fold_survey(WalkFold *fold, uint32_t source, uint32_t edge)
{
    Outlook outlook = {source * fold->walks->model->inputs + fold->nodes[edge].input, fold->merges};
    habits_survey(fold->habits, source);
    /* In a large tree, chance alone makes some parts differ. */
    Bits slack = (Bits)SLACK_BITS * BIT + (Bits)fold->nodes[edge].taken * BIT / WALKS_PER_SLACK_BIT;
    for (uint32_t state = 0; state < fold->states; state++) {
        Test test = {fold, edge, fold->node_of[state]};
        if (compare(&test, &fold->nodes[test.node], &fold->nodes[edge], slack, 0) <= slack)
            fold->merges[outlook.merge_count++] =
                (Merge){state, try_merge(fold, state, edge) - habits_cost(fold->habits, state) +
                                   habits_cost(fold->habits, fold->states)};
    }
    return outlook;
}

Bits walk_fold_decide(WalkFold *fold, uint32_t source, uint32_t edge, uint32_t state)
{
    if (fold->undoable)
        g_array_append_val(fold->marks, fold->trail->len);
    habits_survey(fold->habits, source);
    Bits naming = habits_note(fold->habits, state == PROMOTE ? fold->states : state);
    fold->work += fold->states;
    if (state != PROMOTE)
        return merge(fold, state, edge) - naming;
    promote(fold, edge);
    return -naming;
}

void walk_fold_undo(WalkFold *fold)
{
    roll_back(fold, g_array_index(fold->marks, uint32_t, fold->marks->len - 1));
    g_array_set_size(fold->marks, fold->marks->len - 1);
    habits_undo(fold->habits);
}

Bits walk_fold_node_cost(const WalkFold *fold, uint32_t node)
{
    Bits cost = own_cost(fold, &fold->nodes[node].counts);
    for (uint32_t edge = fold->nodes[node].first_child; edge; edge = fold->nodes[edge].sibling)
        cost -= walk_model_choice(fold->walks->model, fold->nodes[edge].taken);
    return cost;
}

Machine *walk_fold_machine(const WalkFold *fold)
{
    const PrefixTree *prefixes = fold->walks->prefixes;
    Machine *machine = machine_new(KIND_DFA, fold->states, prefixes->inputs, prefixes->outputs);
    for (uint32_t state = 0; state < fold->states; state++) {
        const WalkNode *node = &fold->nodes[fold->node_of[state]];
        machine->output[state] = node->counts.ends ? ACCEPT : REJECT;
        for (uint32_t edge = node->first_child; edge; edge = fold->nodes[edge].sibling)
            if (fold->nodes[edge].taken)
                machine->next[machine_transition(machine, state, fold->nodes[edge].input)] =
                    fold->nodes[fold->nodes[edge].target].state;
    }
    return machine;
}

Individual *walk_fold_individual(WalkFold *fold)
{
    Individual *individual = individual_blank(walk_fold_machine(fold), MODEL_WALKS);
    for (uint32_t state = 0; state < fold->states; state++) {
        const WalkNode *node = &fold->nodes[fold->node_of[state]];
        individual->cost += walk_fold_node_cost(fold, fold->node_of[state]);
        individual->errors += node->counts.ends ? node->counts.rejections : 0;
        for (uint32_t edge = node->first_child; edge; edge = fold->nodes[edge].sibling) {
            uint32_t taken = fold->nodes[edge].taken;
            individual->traffic[machine_transition(individual->machine, state, fold->nodes[edge].input)] =
                taken;
            individual->weak += taken && taken <= WEAK_USES;
        }
    }
    const Walks *walks = fold->walks;
    g_autoptr(Machine) ordered = machine_reachable(individual->machine);
    individual->cost += habits_of_machine(fold->habits, ordered) - walks->blind_cost +
                        (Bits)individual->errors * (walks->violation_cost - fold->violation_cost);
    if (individual->errors && !walks->noisy)
        individual->model = MODEL_DRAFT;
    individual->explains = individual->cost < walks->unexplained;
    return individual;
}
