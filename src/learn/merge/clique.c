#include "learn/merge/clique.h"

#include "learn/merge/separate.h"

/* Both limits can only make the clique smaller. */
enum { LONGEST_COMPARISON = 4096, SPARE_CANDIDATES = 512 };

static bool labels_differ(const PrefixTree *tree, FoldPair pair)
{
    uint32_t a = tree->label[pair.kept], b = tree->label[pair.gone];
    return a != b && a != NONE && b != NONE;
}

static bool are_told_apart(const PrefixTree *tree, FoldPair first, FoldPair *queue, uint64_t *work)
{
    /* A Mealy node's own label belongs to the step that led there, not to its state. */
    if (tree->kind != KIND_MEALY && labels_differ(tree, first))
        return true;
    queue[0] = first;
    for (uint32_t at = 0, end = 1; at < end; at++) {
        uint32_t a = tree->first_child[queue[at].kept], a_end = tree->first_child[queue[at].kept + 1];
        uint32_t b = tree->first_child[queue[at].gone], b_end = tree->first_child[queue[at].gone + 1];
        while (a < a_end && b < b_end) {
            uint32_t a_input = tree->input[a], b_input = tree->input[b];
            if (a_input == b_input && labels_differ(tree, (FoldPair){a, b}))
                return true;
            if (a_input == b_input && end < LONGEST_COMPARISON)
                queue[end++] = (FoldPair){a, b};
            a += a_input <= b_input;
            b += b_input <= a_input;
            ++*work;
        }
    }
    return false;
}

static bool heavier(const Fold *fold, uint32_t a, uint32_t b)
{
    return fold->mass[a] != fold->mass[b] ? fold->mass[a] > fold->mass[b] : a < b;
}

static gint compare_by_mass(gconstpointer a, gconstpointer b, gpointer fold)
{
    return a == b ? 0 : heavier(fold, GPOINTER_TO_UINT(a), GPOINTER_TO_UINT(b)) ? -1 : 1;
}

static GArray *grow_greedily(const Fold *fold, uint32_t enough, Meter *meter)
{
    const PrefixTree *tree = fold->tree;
    GArray *clique = g_array_new(false, false, sizeof(uint32_t));
    g_array_append_val(clique, (uint32_t){0});
    g_autofree FoldPair *queue = g_new(FoldPair, LONGEST_COMPARISON);
    /* Heavy nodes differ from most others, so they go first. No child outweighs its parent. */
    g_autoptr(GTree) waiting = g_tree_new_with_data(compare_by_mass, (gpointer)fold);
    uint64_t work = fold->work, candidates = SPARE_CANDIDATES;
    for (uint32_t node = 0; clique->len < enough && candidates--;) {
        for (uint32_t child = tree->first_child[node]; child < tree->first_child[node + 1]; child++)
            g_tree_insert(waiting, GUINT_TO_POINTER(child), NULL);
        if (!g_tree_nnodes(waiting))
            break;
        node = GPOINTER_TO_UINT(g_tree_node_key(g_tree_node_first(waiting)));
        g_tree_remove(waiting, GUINT_TO_POINTER(node));

        /* The newest members are the lightest, and the likeliest to be alike. */
        uint32_t unchecked = clique->len;
        while (unchecked && meter_admit(meter, work) &&
               are_told_apart(tree, (FoldPair){g_array_index(clique, uint32_t, unchecked - 1), node}, queue,
                              &work))
            unchecked--;
        if (meter->stopped)
            break;
        if (!unchecked) {
            g_array_append_val(clique, node);
            candidates += 4 * (uint64_t)tree->inputs->size;
        }
    }
    return clique;
}

GArray *clique_find(const Fold *fold, uint32_t enough, Meter *meter)
{
    g_autoptr(GArray) greedy = grow_greedily(fold, enough, meter);
    if (greedy->len == enough || meter->stopped)
        return g_steal_pointer(&greedy);
    g_autoptr(GArray) separated = separate_nodes(fold->tree);
    g_array_set_size(separated, MIN(separated->len, enough));
    return separated->len > greedy->len ? g_steal_pointer(&separated) : g_steal_pointer(&greedy);
}
