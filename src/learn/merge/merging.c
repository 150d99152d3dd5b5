#include "learn/merge/merging.h"

bool merging_offer(const Fold *fold, const Task *task, Search *search)
{
    g_autoptr(Machine) machine = fold_machine(fold);
    return search_offer(search, machine, task->sample);
}

bool merging_learn(void (*decide)(Fold *fold, Meter *meter), const Task *task, Search *search, GError **error)
{
    g_autoptr(PrefixTree) tree = prefix_tree_new(task->sample, error);
    if (!tree)
        return false;
    g_autoptr(Fold) fold = fold_new(tree, NULL);
    Meter meter = {.search = search, .charges = true};
    decide(fold, &meter);
    meter_settle(&meter, fold->work);
    merging_offer(fold, task, search);
    return true;
}
