#include "learn/merge/separate.h"

#include <stdlib.h>

enum { MOST_NODES = 2048, LONGEST_TEST = 16, MOST_STEPS = 1 << 17 };

/* A node under test, and the step by which it has reached `at`. */
typedef struct {
    uint32_t input, label, node, at;
} Trial;

typedef struct {
    const PrefixTree *tree;
    GArray *clique;
    uint32_t steps;
} Separation;

static int compare_trials(const void *left, const void *right)
{
    const Trial *a = left, *b = right;
    if (a->input != b->input)
        return a->input < b->input ? -1 : 1;
    if (a->label != b->label)
        return a->label < b->label ? -1 : 1;
    return (a->node > b->node) - (a->node < b->node);
}

/* Every next step whose answer is known, sorted. */
static GArray *step_all(Separation *separation, const Trial *trials, uint32_t count)
{
    const PrefixTree *tree = separation->tree;
    GArray *next = g_array_sized_new(false, false, sizeof(Trial), count);
    for (const Trial *trial = trials; trial < trials + count; trial++)
        for (uint32_t child = tree->first_child[trial->at];
             child < tree->first_child[trial->at + 1] && separation->steps < MOST_STEPS; child++) {
            Trial stepped = {tree->input[child], tree->label[child], trial->node, child};
            separation->steps++;
            if (stepped.label != NONE)
                g_array_append_val(next, stepped);
        }
    g_array_sort(next, compare_trials);
    return next;
}

static void separate(Separation *separation, const Trial *trials, uint32_t count, uint32_t depth);

/* Separates within each group of sorted trials that share the first one's input. Returns how many those are.
 */
static uint32_t separate_groups(Separation *separation, const Trial *trials, uint32_t count, uint32_t depth)
{
    uint32_t begin = 0;
    for (uint32_t end = 0; begin < count && trials[begin].input == trials->input; begin = end) {
        while (end < count && trials[end].input == trials->input && trials[end].label == trials[begin].label)
            end++;
        separate(separation, trials + begin, end - begin, depth);
    }
    return begin;
}

/* Appends the largest clique that it finds among nodes that have answered alike so far. */
static void separate(Separation *separation, const Trial *trials, uint32_t count, uint32_t depth)
{
    GArray *clique = separation->clique;
    uint32_t start = clique->len;
    g_array_append_val(clique, trials->node);
    if (count == 1 || depth == LONGEST_TEST)
        return;
    g_autoptr(GArray) next = step_all(separation, trials, count);
    for (uint32_t done = 0; done < next->len && clique->len - start < count;) {
        uint32_t best = clique->len - start;
        done += separate_groups(separation, &g_array_index(next, Trial, done), next->len - done, depth + 1);
        if (clique->len - start - best > best)
            g_array_remove_range(clique, start, best);
        else
            g_array_set_size(clique, start + best);
    }
}

GArray *separate_nodes(const PrefixTree *tree)
{
    Separation separation = {tree, g_array_new(false, false, sizeof(uint32_t))};
    g_autofree Trial *trials = g_new(Trial, MOST_NODES);
    uint32_t count = 0;
    /* A Moore machine answers before the first input. */
    for (uint32_t node = 0; node < MIN(tree->nodes, MOST_NODES); node++)
        if (tree->kind == KIND_MEALY || tree->label[node] != NONE)
            trials[count++] = (Trial){0, tree->kind == KIND_MEALY ? 0 : tree->label[node], node, node};
    qsort(trials, count, sizeof *trials, compare_trials);
    separate_groups(&separation, trials, count, 0);
    return separation.clique;
}
