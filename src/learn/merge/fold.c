#include "learn/merge/fold.h"

#include <string.h>

/* A label is packed with its evidence and its output's parity, so that one load brings all three. */
enum { EVIDENCE_MASK = 255, PARITY_SHIFT = 8, LABEL_SHIFT = 9 };

/* Undecided nodes are left out of a machine with more transitions than this. */
enum { MAX_UNFINISHED_TRANSITIONS = 1 << 23 };

typedef uint32_t Lanes __attribute__((vector_size(sizeof(FoldRow)), may_alias, aligned(4)));
typedef uint64_t Halves __attribute__((vector_size(sizeof(FoldRow))));

#define ALWAYS_INLINE static inline __attribute__((always_inline))

static inline uint32_t evidence_of(uint32_t label)
{
    return label == NONE ? 0 : label & EVIDENCE_MASK;
}

/* Makes room for any one decision, so that `change` need not check. */
static inline void reserve_trail(Fold *fold)
{
    size_t needed = fold->trail_length + 10 * (size_t)fold->tree->nodes + 16;
    if (G_UNLIKELY(needed > fold->trail_capacity)) {
        fold->trail_capacity = needed + fold->trail_length + 4096;
        fold->trail = g_renew(FoldChange, fold->trail, fold->trail_capacity);
    }
}

static inline void change(Fold *fold, uint32_t *place, uint32_t value)
{
    fold->trail[fold->trail_length++] = (FoldChange){place, *place};
    *place = value;
}

void fold_undo(Fold *fold, size_t mark)
{
    uint32_t summaries = fold->summary_count;
    for (size_t at = fold->trail_length; at-- > mark;)
        *fold->trail[at].place = fold->trail[at].value;
    fold->trail_length = mark;
    while (summaries > fold->summary_count) {
        const FoldSummary *before = &fold->summaries[--summaries];
        fold->mass[before->node] = before->mass;
        if (fold->sketch)
            fold->sketch[before->node] = before->sketch;
    }
}

static void add_blue(Fold *fold, uint32_t state, uint32_t input, uint32_t node)
{
    uint32_t blue = fold->blue_end, last = fold->blue[0].earlier;
    fold->blue[blue] = (Blue){node, state, input, last, 0};
    change(fold, &fold->blue_end, blue + 1);
    change(fold, &fold->blue[last].later, blue);
    change(fold, &fold->blue[0].earlier, blue);
}

static void remove_blue(Fold *fold, uint32_t blue)
{
    const Blue *gone = &fold->blue[blue];
    change(fold, &fold->blue[gone->earlier].later, gone->later);
    change(fold, &fold->blue[gone->later].earlier, gone->earlier);
}

static inline uint32_t find_link(const Fold *fold, uint32_t node, uint32_t input)
{
    if (fold->state[node] != NONE)
        return fold->link_of[fold->state[node]][input];
    uint32_t link = fold->first_link[node];
    while (link != NONE && fold->links[link].input != input)
        link = fold->links[link].sibling;
    return link;
}

/* Both folds below work through a queue of pairs, each a node that stays and a node of the blue tree that
 * goes, so the depth of the tree never reaches the call stack. They leave the number of pairs in `pairs`. */

/* Whether a label or a child is there is as good as random, so a whole row is joined without a branch. The
 * rows as they were are left in `saved_rows`. */
ALWAYS_INLINE int32_t fold_rows(Fold *fold, FoldPair first, size_t *pairs)
{
    FoldRow *rows = fold->rows, *saved = fold->saved_rows;
    FoldPair *queue = fold->queue;
    size_t at = 0, end = 1;
    Lanes evidence = {0};
    queue[0] = first;
    do {
        FoldRow *kept_row = &rows[queue[at].kept];
        const FoldRow *gone_row = &rows[queue[at].gone];
        Lanes kept = *(Lanes *)kept_row, gone = *(const Lanes *)gone_row;
        Lanes vacant = (Lanes)(kept == NONE), shared = ~(vacant | (Lanes)(gone == NONE));
        if (((Halves)((kept ^ gone) & shared))[0]) {
            *pairs = at;
            return FOLD_CONFLICT;
        }
        evidence += gone & shared & EVIDENCE_MASK;
        for (int input = 0; input < 2; input++) {
            FoldPair children = {kept_row->next[input], gone_row->next[input]};
            queue[end] = children;
            end += (int32_t)(children.kept | children.gone) >= 0;
        }
        *(Lanes *)&saved[at] = kept;
        *(Lanes *)kept_row = kept & (gone | ~vacant);
    } while (++at < end);
    *pairs = at;
    return (int32_t)(evidence[0] + evidence[1]);
}

static inline void restore_rows(Fold *fold, size_t pairs)
{
    FoldRow *rows = fold->rows;
    const FoldRow *saved = fold->saved_rows;
    const FoldPair *queue = fold->queue;
    while (pairs--)
        rows[queue[pairs].kept] = saved[pairs];
}

/* Enters in the trail what `fold_rows` did, and colours the children that states have gained. */
static void keep_rows(Fold *fold, size_t pairs)
{
    for (size_t at = 0; at < pairs; at++) {
        FoldPair pair = fold->queue[at];
        FoldRow *kept = &fold->rows[pair.kept];
        const FoldRow *before = &fold->saved_rows[at], *gone = &fold->rows[pair.gone];
        for (uint32_t input = 0; input < 2; input++) {
            bool labelled = (before->label[input] == NONE) & (gone->label[input] != NONE);
            bool adopted = (before->next[input] == NONE) & (gone->next[input] != NONE);
            fold->trail[fold->trail_length] = (FoldChange){&kept->label[input], NONE};
            fold->trail_length += labelled;
            fold->trail[fold->trail_length] = (FoldChange){&kept->next[input], NONE};
            fold->trail_length += adopted;
            if (adopted & (fold->state[pair.kept] != NONE))
                add_blue(fold, fold->state[pair.kept], input, gone->next[input]);
        }
    }
}

static inline bool join_labels(Fold *fold, uint32_t *kept, uint32_t gone, int32_t *evidence)
{
    if (gone == NONE)
        return true;
    if (*kept == NONE)
        change(fold, kept, gone);
    else if (*kept == gone)
        *evidence += (int32_t)(gone & EVIDENCE_MASK);
    else
        return false;
    return true;
}

static inline void adopt_link(Fold *fold, uint32_t node, uint32_t link, bool keep)
{
    uint32_t state = fold->state[node], input = fold->links[link].input;
    if (state == NONE) {
        change(fold, &fold->links[link].sibling, fold->first_link[node]);
        change(fold, &fold->first_link[node], link);
        return;
    }
    change(fold, &fold->link_of[state][input], link);
    if (keep)
        add_blue(fold, state, input, link);
}

/* Visits only the inputs that the blue tree has, however large the alphabet. */
ALWAYS_INLINE int32_t fold_links(Fold *fold, FoldPair first, size_t *pairs, bool keep)
{
    FoldLink *links = fold->links;
    FoldPair *queue = fold->queue;
    bool mealy = fold->tree->kind == KIND_MEALY;
    size_t end = 1;
    int32_t evidence = 0;
    queue[0] = first;
    for (size_t at = 0; at < end; at++) {
        FoldPair pair = queue[at];
        *pairs = end;
        if (!mealy && !join_labels(fold, &links[pair.kept].label, links[pair.gone].label, &evidence))
            return FOLD_CONFLICT;
        for (uint32_t link = fold->first_link[pair.gone], sibling; link != NONE; link = sibling) {
            sibling = links[link].sibling;
            uint32_t twin = find_link(fold, pair.kept, links[link].input);
            if (twin == NONE)
                adopt_link(fold, pair.kept, link, keep);
            else if (mealy && !join_labels(fold, &links[twin].label, links[link].label, &evidence))
                return FOLD_CONFLICT;
            else
                queue[end++] = (FoldPair){links[twin].next, link};
        }
    }
    return evidence;
}

/* The mass of a node that is not red, from those of its children. */
static inline uint32_t weigh(const Fold *fold, uint32_t node)
{
    if (fold->rows) {
        const FoldRow *row = &fold->rows[node];
        /* A missing child is -1, where `mass` has a 0. */
        return evidence_of(row->label[0]) + evidence_of(row->label[1]) + fold->mass[(int32_t)row->next[0]] +
               fold->mass[(int32_t)row->next[1]];
    }
    bool mealy = fold->tree->kind == KIND_MEALY;
    uint32_t mass = mealy ? 0 : evidence_of(fold->links[node].label);
    for (uint32_t link = fold->first_link[node]; link != NONE; link = fold->links[link].sibling)
        mass += fold->mass[link] + (mealy ? evidence_of(fold->links[link].label) : 0);
    return mass;
}

/* Place 1 is the node itself, and places 2^d to 2^(d+1) - 1 are the words of length d in symbol order. */
static inline FoldSketch sketch_row(const Fold *fold, const FoldRow *row)
{
    FoldSketch left = fold->sketch[(int32_t)row->next[0]], right = fold->sketch[(int32_t)row->next[1]];
    FoldSketch sketch = {0};
    for (int width = 1; width <= 16; width *= 2) {
        uint64_t level = ((UINT64_C(1) << width) - 1) << width;
        sketch |= (left & level) << width | (right & level) << 2 * width;
    }
    for (int slot = 0; slot < 2; slot++) {
        uint64_t place = (uint64_t)(row->label[slot] != NONE)
                         << (slot + 1 + (fold->tree->kind == KIND_MEALY));
        uint64_t odd = -(uint64_t)(row->label[slot] >> PARITY_SHIFT & 1);
        sketch |= (FoldSketch){place & ~odd, place & odd};
    }
    return sketch;
}

static inline void summarise(Fold *fold, uint32_t node)
{
    fold->mass[node] = weigh(fold, node);
    if (fold->rows)
        fold->sketch[node] = sketch_row(fold, &fold->rows[node]);
}

/* A node comes up in the queue before any of its children, so backwards it is summarised after them. */
static void summarise_queue(Fold *fold, size_t pairs)
{
    size_t count = fold->summary_count;
    if (count + pairs > fold->summary_capacity) {
        fold->summary_capacity = 2 * (count + pairs);
        fold->summaries = g_renew(FoldSummary, fold->summaries, fold->summary_capacity);
    }
    change(fold, &fold->summary_count, count + pairs);
    for (FoldSummary *before = &fold->summaries[count]; pairs--; before++) {
        uint32_t node = fold->queue[pairs].kept;
        *before = (FoldSummary){fold->rows ? fold->sketch[node] : (FoldSketch){0}, node, fold->mass[node]};
        if (fold->rows || fold->state[node] == NONE)
            summarise(fold, node);
    }
}

uint64_t fold_sieve(const Fold *fold, uint32_t first, uint32_t blue)
{
    uint32_t count = MIN(fold->states - first, 64);
    if (!fold->rows)
        return count ? UINT64_MAX >> (64 - count) : 0;
    FoldSketch sketch = fold->sketch[fold->blue[blue].node];
    uint64_t passed = 0;
    for (const uint32_t *red = fold->red + first; count--;) {
        const FoldSketch *other = &fold->sketch[red[count]];
        passed = 2 * passed + !((sketch[0] & (*other)[1]) | (sketch[1] & (*other)[0]));
    }
    return passed;
}

static inline uint32_t *edge_into(Fold *fold, const Blue *blue)
{
    return fold->rows ? &fold->rows[fold->red[blue->state]].next[blue->input] : &fold->links[blue->node].next;
}

int32_t fold_test(Fold *fold, uint32_t state, uint32_t blue)
{
    FoldPair first = {fold->red[state], fold->blue[blue].node};
    uint32_t *edge = edge_into(fold, &fold->blue[blue]);
    size_t pairs;
    int32_t evidence;
    *edge = first.kept;
    if (fold->rows) {
        evidence = fold_rows(fold, first, &pairs);
        restore_rows(fold, pairs);
    } else {
        size_t mark = fold_mark(fold);
        reserve_trail(fold);
        evidence = fold_links(fold, first, &pairs, false);
        fold_undo(fold, mark);
    }
    *edge = first.gone;
    fold->work += pairs + 1;
    return evidence;
}

int32_t fold_merge(Fold *fold, uint32_t state, uint32_t blue)
{
    FoldPair first = {fold->red[state], fold->blue[blue].node};
    size_t mark = fold_mark(fold), pairs;
    reserve_trail(fold);
    change(fold, edge_into(fold, &fold->blue[blue]), first.kept);
    int32_t evidence = fold->rows ? fold_rows(fold, first, &pairs) : fold_links(fold, first, &pairs, true);
    fold->work += pairs + 1;
    if (evidence == FOLD_CONFLICT) {
        if (fold->rows)
            restore_rows(fold, pairs);
        fold_undo(fold, mark);
        return FOLD_CONFLICT;
    }
    if (fold->rows)
        keep_rows(fold, pairs);
    remove_blue(fold, blue);
    summarise_queue(fold, pairs);
    return evidence;
}

static void make_red(Fold *fold, uint32_t node)
{
    uint32_t state = fold->states, inputs = fold->tree->inputs->size;
    change(fold, &fold->states, state + 1);
    change(fold, &fold->state[node], state);
    fold->red[state] = node;
    if (!fold->rows) {
        if (!fold->link_of[state])
            fold->link_of[state] = g_new(uint32_t, inputs);
        memset(fold->link_of[state], 0xff, inputs * sizeof(uint32_t));
        for (uint32_t link = fold->first_link[node]; link != NONE; link = fold->links[link].sibling)
            fold->link_of[state][fold->links[link].input] = link;
    }
    for (uint32_t input = 0; input < inputs; input++) {
        uint32_t child = fold_next(fold, node, input);
        if (child != NONE)
            add_blue(fold, state, input, child);
    }
    fold->work += inputs;
}

void fold_promote(Fold *fold, uint32_t blue)
{
    reserve_trail(fold);
    remove_blue(fold, blue);
    make_red(fold, fold->blue[blue].node);
}

static void plant_node(Fold *fold, uint32_t node, const uint8_t *evidence)
{
    const PrefixTree *tree = fold->tree;
    uint32_t parent = tree->parent[node], input = tree->input[node], label = tree->label[node];
    if (label != NONE)
        label = label << LABEL_SHIFT | (tree->labels[label].output & 1) << PARITY_SHIFT |
                (evidence ? evidence[label] : 1);
    if (!fold->rows) {
        fold->links[node] = (FoldLink){label, node, input, node ? fold->first_link[parent] : NONE};
        if (node)
            fold->first_link[parent] = node;
        return;
    }
    if (tree->kind != KIND_MEALY)
        fold->rows[node].label[0] = label;
    else if (node)
        fold->rows[parent].label[input] = label;
    if (node)
        fold->rows[parent].next[input] = node;
}

static void *new_filled_with_none(size_t count, size_t size)
{
    return memset(g_malloc_n(count, size), 0xff, count * size);
}

Fold *fold_new(const PrefixTree *tree, const uint8_t *evidence)
{
    size_t nodes = tree->nodes;
    Fold *fold = g_new(Fold, 1);
    *fold = (Fold){
        .tree = tree,
        .red = g_new(uint32_t, nodes),
        .state = new_filled_with_none(nodes, sizeof(uint32_t)),
        .mass = g_new(uint32_t, nodes + 1) + 1,
        .blue = g_new(Blue, nodes),
        .blue_end = 1,
        .queue = g_new(FoldPair, nodes + 1),
    };
    if (tree->inputs->size <= 2) {
        fold->rows = new_filled_with_none(nodes, sizeof(FoldRow));
        fold->sketch = g_new(FoldSketch, nodes + 1) + 1;
        fold->sketch[-1] = (FoldSketch){0};
        fold->saved_rows = g_new(FoldRow, nodes);
    } else {
        fold->links = g_new(FoldLink, nodes);
        fold->first_link = new_filled_with_none(nodes, sizeof(uint32_t));
        fold->link_of = g_new0(uint32_t *, nodes + 1);
    }
    for (uint32_t node = 0; node < nodes; node++)
        plant_node(fold, node, evidence);
    fold->mass[-1] = 0;
    for (uint32_t node = nodes; node--;)
        summarise(fold, node);
    fold->blue[0] = (Blue){0};
    reserve_trail(fold);
    make_red(fold, 0);
    fold->trail_length = 0;
    return fold;
}

void fold_free(Fold *fold)
{
    if (!fold)
        return;
    for (uint32_t **links = fold->link_of; links && *links; links++)
        g_free(*links);
    g_free(fold->link_of);
    g_free(fold->red);
    g_free(fold->state);
    g_free(fold->mass - 1);
    g_free(fold->blue);
    g_free(fold->rows);
    g_free(fold->sketch ? fold->sketch - 1 : NULL);
    g_free(fold->summaries);
    g_free(fold->links);
    g_free(fold->first_link);
    g_free(fold->queue);
    g_free(fold->saved_rows);
    g_free(fold->trail);
    g_free(fold);
}

uint32_t fold_next(const Fold *fold, uint32_t node, uint32_t input)
{
    if (fold->rows)
        return fold->rows[node].next[input];
    uint32_t link = find_link(fold, node, input);
    return link == NONE ? NONE : fold->links[link].next;
}

uint32_t fold_output(const Fold *fold, uint32_t node, uint32_t input)
{
    bool mealy = fold->tree->kind == KIND_MEALY;
    uint32_t label;
    if (fold->rows) {
        label = fold->rows[node].label[mealy ? input : 0];
    } else {
        uint32_t link = mealy ? find_link(fold, node, input) : node;
        label = link == NONE ? NONE : fold->links[link].label;
    }
    return label == NONE ? NONE : fold->tree->labels[label >> LABEL_SHIFT].output;
}

Machine *fold_machine(const Fold *fold)
{
    const PrefixTree *tree = fold->tree;
    uint32_t inputs = tree->inputs->size, count = fold->states;
    g_autofree uint32_t *nodes = g_new(uint32_t, tree->nodes);
    memcpy(nodes, fold->red, count * sizeof *nodes);
    for (uint32_t at = 0; at < count && (size_t)count * inputs <= MAX_UNFINISHED_TRANSITIONS; at++)
        for (uint32_t input = 0; input < inputs; input++) {
            uint32_t next = fold_next(fold, nodes[at], input);
            if (next != NONE && fold->state[next] == NONE)
                nodes[count++] = next;
        }
    if ((size_t)count * inputs > MAX_UNFINISHED_TRANSITIONS)
        count = fold->states;

    Machine *machine = machine_new(tree->kind, count, tree->inputs, tree->outputs);
    for (uint32_t state = 0, undecided = fold->states; state < count; state++) {
        if (tree->kind != KIND_MEALY)
            machine->output[state] = fold_output(fold, nodes[state], 0);
        for (uint32_t input = 0; input < inputs; input++) {
            uint32_t next = fold_next(fold, nodes[state], input);
            if (next == NONE || (fold->state[next] == NONE && undecided == count))
                continue;
            size_t transition = machine_transition(machine, state, input);
            machine->next[transition] = fold->state[next] == NONE ? undecided++ : fold->state[next];
            if (tree->kind == KIND_MEALY)
                machine->output[transition] = fold_output(fold, nodes[state], input);
        }
    }
    return machine;
}
