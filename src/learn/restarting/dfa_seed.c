#include "learn/restarting/dfa_seed.h"

#include "learn/merge/blue_fringe.h"

enum { MOST_WORDS = 3000 };

RestartingAutomaton *dfa_seed(const Requirements *all, const Requirements *chosen, uint32_t most_states,
                              bool changes_defaults, Search *search)
{
    g_autoptr(Requirements) words = requirements_translate(chosen, chosen->alphabet);
    for (uint32_t i = 0; i < MIN(all->count, MOST_WORDS); i++)
        requirements_add(words, requirements_at(all, i));
    g_autoptr(Sample) sample = requirements_to_sample(words);
    g_autoptr(PrefixTree) tree = prefix_tree_new(sample, NULL);
    g_autoptr(Fold) fold = fold_new(tree, NULL);
    Meter meter = {.search = search, .charges = true};
    bool finished = blue_fringe_run(fold, &(FringeRules){.max_states = most_states}, &meter);
    meter_settle(&meter);
    g_autoptr(Machine) dfa = finished ? fold_machine(fold) : NULL;
    return dfa ? restarting_from_dfa(dfa, changes_defaults) : NULL;
}
