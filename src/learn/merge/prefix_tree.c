#include "learn/merge/prefix_tree.h"

#include "base/error.h"

#include <stdlib.h>

/* What is left of one sequence: steps `step` to `end` - 1. */
typedef struct {
    uint32_t step, end;
} Rest;

/* Counts symbols, and is cleared in time proportional to the distinct ones seen. */
typedef struct {
    uint32_t *count, *seen;
    uint32_t distinct;
} Tally;

typedef struct {
    const Sample *sample;
    PrefixTree *tree;
    Tally inputs, outputs;
} Builder;

static void tally_add(Tally *tally, uint32_t symbol)
{
    if (tally->count[symbol]++ == 0)
        tally->seen[tally->distinct++] = symbol;
}

static int compare_symbols(const void *a, const void *b)
{
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

static void cast_vote(Builder *builder, uint32_t output)
{
    if (output != NONE)
        tally_add(&builder->outputs, output);
}

/* The output with most votes, or NONE. Clears the votes. */
static uint32_t elect(Builder *builder)
{
    Tally *votes = &builder->outputs;
    uint32_t winner = NONE, most = 0, total = 0;
    for (; votes->distinct; votes->distinct--) {
        uint32_t output = votes->seen[votes->distinct - 1], count = votes->count[output];
        if (count > most || (count == most && output < winner)) {
            winner = output;
            most = count;
        }
        total += count;
        votes->count[output] = 0;
    }
    builder->tree->outvoted += total - most;
    return winner;
}

/* Until `number_labels` has run, `label` holds outputs. */
static void add_node(PrefixTree *tree, uint32_t parent, uint32_t input, uint32_t output, uint32_t visits)
{
    uint32_t node = tree->nodes++;
    tree->parent[node] = parent;
    tree->input[node] = input;
    tree->label[node] = output;
    tree->visits[node] = visits;
}

/* Makes the children of `node`, whose sequences are `rests`. Writes theirs to `out`, child after child, and
 * returns how many that is. */
static uint32_t add_children(Builder *builder, uint32_t node, const Rest *rests, Rest *out)
{
    const Sample *sample = builder->sample;
    PrefixTree *tree = builder->tree;
    uint32_t count = tree->visits[node];
    if (count == 1) {
        if (rests->step == rests->end)
            return 0;
        add_node(tree, node, sample->input[rests->step], sample->output[rests->step], 1);
        *out = (Rest){rests->step + 1, rests->end};
        return 1;
    }

    Tally *inputs = &builder->inputs;
    for (uint32_t i = 0; i < count; i++)
        if (rests[i].step < rests[i].end)
            tally_add(inputs, sample->input[rests[i].step]);
    qsort(inputs->seen, inputs->distinct, sizeof *inputs->seen, compare_symbols);
    uint32_t total = 0;
    for (uint32_t i = 0; i < inputs->distinct; i++) {
        uint32_t size = inputs->count[inputs->seen[i]];
        inputs->count[inputs->seen[i]] = total;
        total += size;
    }
    for (uint32_t i = 0; i < count; i++)
        if (rests[i].step < rests[i].end)
            out[inputs->count[sample->input[rests[i].step]]++] = (Rest){rests[i].step + 1, rests[i].end};

    for (uint32_t i = 0, begin = 0; i < inputs->distinct; i++) {
        uint32_t input = inputs->seen[i], end = inputs->count[input];
        for (uint32_t at = begin; at < end; at++)
            cast_vote(builder, sample->output[out[at].step - 1]);
        add_node(tree, node, input, elect(builder), end - begin);
        inputs->count[input] = 0;
        begin = end;
    }
    inputs->distinct = 0;
    return total;
}

static void grow_levels(Builder *builder)
{
    const Sample *sample = builder->sample;
    PrefixTree *tree = builder->tree;
    g_autofree Rest *buffer = g_new(Rest, 2 * (size_t)sample->sequences + 1);
    Rest *level = buffer, *below = buffer + sample->sequences;
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++) {
        level[sequence] = (Rest){sample->start[sequence], sample->start[sequence + 1]};
        cast_vote(builder, sample->initial_output[sequence]);
    }
    add_node(tree, NONE, NONE, elect(builder), sample->sequences);

    for (uint32_t node = 0; node < tree->nodes;) {
        uint32_t read = 0, written = 0;
        for (uint32_t level_end = tree->nodes; node < level_end; node++) {
            tree->first_child[node] = tree->nodes;
            written += add_children(builder, node, level + read, below + written);
            read += tree->visits[node];
        }
        Rest *spare = level;
        level = below;
        below = spare;
    }
    tree->first_child[tree->nodes] = tree->nodes;
}

static guint hash_label(gconstpointer key)
{
    const Label *label = key;
    return label->input * 0x9e3779b1U + label->output;
}

static gboolean same_label(gconstpointer a, gconstpointer b)
{
    const Label *left = a, *right = b;
    return left->input == right->input && left->output == right->output;
}

static void number_labels(PrefixTree *tree)
{
    g_autoptr(GHashTable) known = g_hash_table_new(hash_label, same_label);
    tree->labels = g_new(Label, tree->nodes);
    for (uint32_t node = 0; node < tree->nodes; node++) {
        Label wanted = {tree->kind == KIND_MEALY ? tree->input[node] : NONE, tree->label[node], 0};
        if (wanted.output == NONE)
            continue;
        Label *label = g_hash_table_lookup(known, &wanted);
        if (!label) {
            label = &tree->labels[tree->label_count++];
            *label = wanted;
            g_hash_table_add(known, label);
        }
        label->nodes++;
        tree->label[node] = (uint32_t)(label - tree->labels);
    }
}

PrefixTree *prefix_tree_new(const Sample *sample, GError **error)
{
    size_t capacity = (size_t)sample->steps + 2;
    g_autoptr(PrefixTree) tree = g_new(PrefixTree, 1);
    *tree = (PrefixTree){
        .kind = sample->kind,
        .inputs = alphabet_ref(sample->inputs),
        .outputs = alphabet_ref(sample->outputs),
        .parent = g_new(uint32_t, capacity),
        .input = g_new(uint32_t, capacity),
        .first_child = g_new(uint32_t, capacity),
        .label = g_new(uint32_t, capacity),
        .visits = g_new(uint32_t, capacity),
    };
    size_t symbols = MAX(sample->inputs->size, sample->outputs->size) + 1;
    g_autofree uint32_t *tallies = g_new0(uint32_t, 4 * symbols);
    Builder builder = {
        .sample = sample,
        .tree = tree,
        .inputs = {tallies, tallies + symbols},
        .outputs = {tallies + 2 * symbols, tallies + 3 * symbols},
    };
    grow_levels(&builder);
    number_labels(tree);
    if (tree->label_count > PREFIX_TREE_MAX_LABELS) {
        fail(error, "the sample shows %u different answers, but state merging takes at most %d",
             tree->label_count, PREFIX_TREE_MAX_LABELS);
        return NULL;
    }
    return g_steal_pointer(&tree);
}

void prefix_tree_free(PrefixTree *tree)
{
    if (!tree)
        return;
    alphabet_unref(tree->inputs);
    alphabet_unref(tree->outputs);
    g_free(tree->parent);
    g_free(tree->input);
    g_free(tree->first_child);
    g_free(tree->label);
    g_free(tree->visits);
    g_free(tree->labels);
    g_free(tree);
}

uint32_t prefix_tree_child(const PrefixTree *tree, uint32_t node, uint32_t input)
{
    uint32_t low = tree->first_child[node], high = tree->first_child[node + 1] - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (tree->input[middle] < input)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
