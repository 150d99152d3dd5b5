#include "learn/merge/rpni.h"

#include "learn/merge/merging.h"

static gint compare_nodes(gconstpointer a, gconstpointer b)
{
    return (GPOINTER_TO_UINT(a) > GPOINTER_TO_UINT(b)) - (GPOINTER_TO_UINT(a) < GPOINTER_TO_UINT(b));
}

bool rpni_run(Fold *fold, uint32_t max_states, Meter *meter)
{
    /* Blue nodes by their number in the prefix tree, which is breadth first. */
    g_autoptr(GTree) waiting = g_tree_new(compare_nodes);
    uint64_t sharpened = fold->work;
    for (uint32_t blue = fold_first_blue(fold); blue; blue = fold->blue[blue].later)
        g_tree_insert(waiting, GUINT_TO_POINTER(fold->blue[blue].node), GUINT_TO_POINTER(blue));
    for (uint32_t listed = fold->blue_end; fold_first_blue(fold);) {
        for (; listed < fold->blue_end; listed++)
            g_tree_insert(waiting, GUINT_TO_POINTER(fold->blue[listed].node), GUINT_TO_POINTER(listed));
        fold_commit(fold);
        fold_sharpen_sieve(fold, &sharpened);
        GTreeNode *first = g_tree_node_first(waiting);
        uint32_t blue = GPOINTER_TO_UINT(g_tree_node_value(first));
        g_tree_remove(waiting, g_tree_node_key(first));
        if (!merging_first_fit(fold, blue, meter) || fold->states > max_states)
            return false;
    }
    return true;
}

static void merge_breadth_first(Fold *fold, Meter *meter)
{
    rpni_run(fold, UINT32_MAX, meter);
}

static bool learn(const Task *task, Search *search, GError **error)
{
    return merging_learn(merge_breadth_first, task, search, error);
}

const Method rpni_method = {
    .name = "rpni",
    .summary = "state merging in breadth-first order, the first merge that fits",
    .parameters = (const Parameter[]){{NULL}},
    .learn = learn,
    .source = __FILE__,
};
