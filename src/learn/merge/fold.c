#include "learn/merge/fold.h"

#include "learn/merge/fold_links.h"
#include "learn/merge/fold_rows.h"

#include <string.h>

enum { WORK_PER_STATE_BETWEEN_SHARPENINGS = 32 };

void fold_undo(Fold *fold, size_t mark)
{
    uint32_t summaries = fold->summary_count;
    trail_rewind(fold, mark);
    while (summaries > fold->summary_count) {
        const FoldSummary *before = &fold->summaries[--summaries];
        fold->mass[before->node] = before->mass;
        if (fold->rows)
            fold_set_sketch(fold, before->node, before->sketch);
    }
}

static inline void summarise(Fold *fold, uint32_t node)
{
    if (fold->rows)
        rows_summarise(fold, node);
    else if (fold->state[node] == NONE)
        links_summarise(fold, node);
}

/* Returns room for `count` more summaries. */
static FoldSummary *reserve_summaries(Fold *fold, size_t count)
{
    if (fold->summary_count + count > fold->summary_capacity) {
        fold->summary_capacity = 2 * (fold->summary_count + count);
        fold->summaries = g_renew(FoldSummary, fold->summaries, fold->summary_capacity);
    }
    return &fold->summaries[fold->summary_count];
}

/* A node comes up in the queue before any of its children, so backwards it is summarised after them. */
static void summarise_queue(Fold *fold, size_t pairs)
{
    FoldSummary *before = reserve_summaries(fold, pairs);
    trail_change(fold, &fold->summary_count, fold->summary_count + pairs);
    for (; pairs--; before++) {
        uint32_t node = fold->queue[pairs].kept;
        *before = (FoldSummary){fold->rows ? fold->sketch[node] : (Sketch){0}, node, fold->mass[node]};
        summarise(fold, node);
    }
}

void fold_sharpen_sieve(Fold *fold, uint64_t *last_work)
{
    if (!fold->rows || fold->work - *last_work < (uint64_t)WORK_PER_STATE_BETWEEN_SHARPENINGS * fold->states)
        return;
    *last_work = fold->work;
    FoldSummary *before = reserve_summaries(fold, fold->states);
    uint32_t changed = 0;
    for (uint32_t state = fold->states; state--;) {
        uint32_t node = fold->red[state];
        FoldSummary old = before[changed] = (FoldSummary){fold->sketch[node], node, fold->mass[node]};
        rows_summarise(fold, node);
        fold->mass[node] = old.mass;
        Sketch gained = old.sketch ^ fold->sketch[node];
        changed += (gained[0] | gained[1]) != 0;
    }
    trail_reserve(fold);
    trail_change(fold, &fold->summary_count, fold->summary_count + changed);
}

int32_t fold_test(Fold *fold, uint32_t state, uint32_t blue)
{
    return (fold->rows ? rows_test : links_test)(fold, state, &fold->blue[blue]);
}

int32_t fold_merge(Fold *fold, uint32_t state, uint32_t blue)
{
    size_t pairs;
    trail_reserve(fold);
    int32_t evidence = (fold->rows ? rows_merge : links_merge)(fold, state, &fold->blue[blue], &pairs);
    fold->work += pairs + 1;
    if (evidence != FOLD_CONFLICT) {
        fringe_remove(fold, blue);
        summarise_queue(fold, pairs);
    }
    return evidence;
}

static void make_red(Fold *fold, uint32_t node)
{
    uint32_t state = fold->states, inputs = fold->tree->inputs->size;
    trail_change(fold, &fold->states, state + 1);
    trail_change(fold, &fold->state[node], state);
    fold->red[state] = node;
    if (fold->rows)
        fold_set_sketch(fold, node, fold->sketch[node]);
    else
        links_tabulate(fold, state);
    for (uint32_t input = 0; input < inputs; input++) {
        uint32_t child = fold_next(fold, node, input);
        if (child != NONE)
            fringe_add(fold, state, input, child);
    }
    fold->work += inputs;
}

void fold_promote(Fold *fold, uint32_t blue)
{
    trail_reserve(fold);
    fringe_remove(fold, blue);
    make_red(fold, fold->blue[blue].node);
}

static uint32_t pack_label(const PrefixTree *tree, uint32_t label, const uint8_t *evidence)
{
    if (label == NONE)
        return NONE;
    return label << LABEL_SHIFT | (tree->labels[label].output & 1) << PARITY_SHIFT |
           (evidence ? evidence[label] : 1);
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
        fold->sketch = g_new(Sketch, nodes + 1) + 1;
        fold->sketch[-1] = (Sketch){0};
        fold->even = g_new0(uint64_t, 2 * (nodes + 1 + SKETCH_OVERRUN)) + 1;
        fold->odd = fold->even + nodes + 1 + SKETCH_OVERRUN;
        fold->sieve = sketch_sieve();
        fold->saved_rows = g_new(FoldRow, nodes);
    } else {
        fold->links = g_new(FoldLink, nodes);
        fold->first_link = new_filled_with_none(nodes, sizeof(uint32_t));
        fold->link_of = g_new0(uint32_t *, nodes + 1);
    }
    for (uint32_t node = 0; node < nodes; node++)
        (fold->rows ? rows_plant : links_plant)(fold, node, pack_label(tree, tree->label[node], evidence));
    fold->mass[-1] = 0;
    for (uint32_t node = nodes; node--;)
        summarise(fold, node);
    fold->blue[0] = (Blue){0};
    trail_reserve(fold);
    make_red(fold, 0);
    fold_commit(fold);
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
    g_free(fold->even ? fold->even - 1 : NULL);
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
    uint32_t link = links_find(fold, node, input);
    return link == NONE ? NONE : fold->links[link].next;
}

uint32_t fold_output(const Fold *fold, uint32_t node, uint32_t input)
{
    bool mealy = fold->tree->kind == KIND_MEALY;
    uint32_t label;
    if (fold->rows) {
        label = fold->rows[node].label[mealy ? input : 0];
    } else {
        uint32_t link = mealy ? links_find(fold, node, input) : node;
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
    for (uint32_t at = 0; at < count && (size_t)count * inputs <= FOLD_MAX_UNFINISHED_TRANSITIONS; at++)
        for (uint32_t input = 0; input < inputs; input++) {
            uint32_t next = fold_next(fold, nodes[at], input);
            if (next != NONE && fold->state[next] == NONE)
                nodes[count++] = next;
        }
    if ((size_t)count * inputs > FOLD_MAX_UNFINISHED_TRANSITIONS)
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
