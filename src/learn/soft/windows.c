#include "learn/soft/windows.h"

#include "base/portable_log.h"

static void read_window(const Windows *windows, uint32_t node, TraceWindow *window)
{
    const PrefixTree *tree = windows->tree;
    uint32_t depth = windows->depth[node], steps = depth ? (depth - 1) % SOFT_WINDOW + 1 : 0;
    window->steps = steps;
    window->known = 0;
    window->from_root = depth == steps;
    for (uint32_t position = steps + 1; position--; node = tree->parent[node]) {
        window->node[position] = node;
        if (position)
            window->input[position - 1] = tree->input[node];
        /* A Mealy machine's label belongs to the state before the step. */
        uint32_t label = tree->kind != KIND_MEALY ? tree->label[node]
                         : position < steps       ? tree->label[window->node[position + 1]]
                                                  : NONE;
        window->known += label != NONE;
        window->label[position] = MIN(label, tree->label_count);
    }
}

Windows *windows_new(const PrefixTree *tree)
{
    Windows *windows = g_new(Windows, 1);
    *windows = (Windows){tree, g_new(uint32_t, tree->nodes), .depth = g_new0(uint32_t, tree->nodes)};
    g_autofree uint64_t *by_input = g_new0(uint64_t, tree->inputs->size + 1);
    uint64_t labels = 0;
    for (const Label *label = tree->labels; label < tree->labels + tree->label_count; label++) {
        by_input[MIN(label->input, tree->inputs->size)] += label->nodes;
        labels += label->nodes;
    }
    for (const Label *label = tree->labels; label < tree->labels + tree->label_count; label++)
        windows->entropy +=
            label->nodes / (double)labels *
            portable_log2((double)by_input[MIN(label->input, tree->inputs->size)] / label->nodes);
    for (uint32_t node = 0; node < tree->nodes; node++) {
        windows->depth[node] = node ? windows->depth[tree->parent[node]] + 1 : 0;
        if (tree->first_child[node] < tree->first_child[node + 1] &&
            (!node || windows->depth[node] % SOFT_WINDOW))
            continue;
        TraceWindow window;
        read_window(windows, node, &window);
        windows->last_nodes[windows->count++] = node;
        windows->steps += window.steps + 1;
        windows->known += window.known;
    }
    return windows;
}

void windows_free(Windows *windows)
{
    if (!windows)
        return;
    g_free(windows->last_nodes);
    g_free(windows->depth);
    g_free(windows);
}

void windows_deal(Windows *windows, Random *random, TraceWindow *window)
{
    if (!windows->dealt)
        random_shuffle(random, windows->last_nodes, windows->count);
    read_window(windows, windows->last_nodes[windows->dealt], window);
    windows->dealt = (windows->dealt + 1) % windows->count;
}
