#include "learn/merge/merging.h"

#include "automata/simulate.h"

enum { MOST_UNDECIDED_TO_MINIMISE = 100000 };

bool merging_first_fit(Fold *fold, uint32_t blue, Meter *meter)
{
    for (uint32_t first = 0; first < fold->states; first += 64)
        for (uint64_t passed = fold_sieve(fold, first, blue); passed; passed &= passed - 1) {
            if (!meter_admit(meter, fold->work))
                return false;
            if (fold_merge(fold, first + __builtin_ctzll(passed), blue) != FOLD_CONFLICT)
                return true;
        }
    fold_promote(fold, blue);
    return true;
}

bool merging_offer(const Fold *fold, const Task *task, Search *search)
{
    g_autoptr(Machine) machine = fold_machine(fold);
    /* Whoever stopped the search is waiting, and minimising a million undecided nodes takes seconds. */
    if (machine->states - fold->states > MOST_UNDECIDED_TO_MINIMISE) {
        uint32_t states = machine->states;
        uint64_t errors = simulate_errors(machine, task->sample).wrong_outputs;
        return search_keep(search, g_steal_pointer(&machine), (GDestroyNotify)machine_free, states, errors);
    }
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
    meter_settle(&meter);
    merging_offer(fold, task, search);
    return true;
}
