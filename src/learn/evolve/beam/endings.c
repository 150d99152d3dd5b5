#include "learn/evolve/beam/endings.h"

#include "learn/evolve/constants.h"

#include <string.h>

/* A labelled word, read backwards as far as `node`. */
typedef struct {
    uint32_t node;
    Tail tail;
} PlacedTail;

static void weigh_nodes(Endings *endings)
{
    const PrefixTree *prefixes = endings->prefixes;
    for (uint32_t node = prefixes->nodes; node--;) {
        endings->mass[node] += prefixes->label[node] != NONE;
        if (node)
            endings->mass[prefixes->parent[node]] += endings->mass[node];
    }
}

/* Reads all words backwards, a symbol at a time, while the next length is sure to fit in `room` endings.
 * `longer` has rows of twice that. */
static GArray *number_endings(Endings *endings, uint32_t room)
{
    const PrefixTree *prefixes = endings->prefixes;
    GArray *placed = g_array_new(false, false, sizeof(PlacedTail));
    for (uint32_t node = 0; node < prefixes->nodes; node++)
        if (prefixes->label[node] != NONE)
            g_array_append_val(placed, ((PlacedTail){node, prefix_tree_output(prefixes, node) == ACCEPT}));
    endings->count = 1;
    for (uint32_t done = 0, shorter = 0; done < placed->len;) {
        uint32_t end = placed->len, latest = endings->count - shorter;
        for (; shorter < endings->count; shorter++)
            endings->length_end[shorter] = 2 * endings->count;
        if (endings->count + MIN((uint64_t)latest * endings->inputs, end - done) > room || end > MOST_TAILS)
            break;
        for (; done < end; done++) {
            PlacedTail at = g_array_index(placed, PlacedTail, done);
            if (!at.node)
                continue;
            Tail *longer = &endings->longer[2 * (size_t)room * prefixes->input[at.node] + (at.tail & ~1U)];
            if (*longer == NONE) {
                longer[0] = 2 * endings->count++;
                longer[1] = longer[0] + 1;
            }
            g_array_append_val(placed, ((PlacedTail){prefixes->parent[at.node], longer[at.tail % 2]}));
        }
    }
    return placed;
}

static void sort_by_node(Endings *endings, const GArray *placed)
{
    for (uint32_t i = 0; i < placed->len; i++)
        endings->first[g_array_index(placed, PlacedTail, i).node]++;
    for (uint32_t node = 1; node <= endings->prefixes->nodes; node++)
        endings->first[node] += endings->first[node - 1];
    endings->tails = g_new(Tail, placed->len);
    for (uint32_t i = placed->len; i--;) {
        PlacedTail at = g_array_index(placed, PlacedTail, i);
        endings->tails[--endings->first[at.node]] = at.tail;
    }
}

/* Words with the same ending often end in the same state of a target anyway, so their agreeing says less than
 * the labels' frequencies suggest. How often they agree is measured on the longest endings that are widely
 * shared. */
static void weigh_meetings(Endings *endings, const BitTables *tables, const GArray *placed)
{
    g_autofree uint64_t *words = g_new0(uint64_t, 2 * (size_t)endings->count);
    for (uint32_t i = 0; i < placed->len; i++)
        words[g_array_index(placed, PlacedTail, i).tail]++;
    for (Tail tail = 0; tail < 2 * endings->count;) {
        uint64_t agreeing[2] = {0}, differing = 0;
        bool empty = !tail;
        for (Tail end = endings->length_end[tail / 2]; tail < end; tail += 2) {
            differing += words[tail] * words[tail + 1];
            for (int label = 0; label < 2; label++)
                agreeing[label] += words[tail + label] * (words[tail + label] - 1);
        }
        if (!empty &&
            agreeing[0] + agreeing[1] + 2 * differing < (uint64_t)SHARERS_PER_WORD * endings->mass[0])
            break;
        for (int label = 0; label < 2; label++) {
            Bits bits =
                bits_of(tables, agreeing[label] + differing + 2) - bits_of(tables, agreeing[label] + 1);
            endings->evidence[label] = CLAMP((bits * PAIR_BIT + BIT / 2) / BIT, 1, 16 * PAIR_BIT);
        }
    }
}

bool endings_suit(const SampleTree *tree)
{
    return tree->prefixes->kind == KIND_DFA && !tree->model->noisy && tree->prefixes->label_count == 2 &&
           tree->inputs <= MOST_CORE_INPUTS;
}

Endings *endings_new(const SampleTree *tree)
{
    const PrefixTree *prefixes = tree->prefixes;
    uint32_t room = MIN(MOST_ENDINGS, (uint64_t)tree->mass[0] * MOST_ENDINGS_PER_WORD);
    size_t table = 2 * (size_t)room * tree->inputs;
    Endings *endings = g_new(Endings, 1);
    *endings = (Endings){
        .prefixes = prefixes,
        .inputs = tree->inputs,
        .mass = g_new0(uint32_t, prefixes->nodes),
        .first = g_new0(size_t, prefixes->nodes + 1),
        .longer = memset(g_new(Tail, table), 0xff, table * sizeof(Tail)),
        .length_end = g_new(Tail, room),
    };
    weigh_nodes(endings);
    g_autoptr(GArray) placed = number_endings(endings, room);
    sort_by_node(endings, placed);
    for (size_t input = 1, row = 2 * (size_t)endings->count; input < tree->inputs; input++)
        memmove(&endings->longer[input * row], &endings->longer[input * 2 * room], row * sizeof(Tail));
    weigh_meetings(endings, &tree->model->tables, placed);
    return endings;
}

void endings_free(Endings *endings)
{
    if (!endings)
        return;
    g_free(endings->mass);
    g_free(endings->first);
    g_free(endings->tails);
    g_free(endings->longer);
    g_free(endings->length_end);
    g_free(endings);
}
