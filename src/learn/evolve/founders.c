#include "learn/evolve/founders.h"

#include "learn/merge/blue_fringe.h"
#include "learn/merge/clique.h"
#include "learn/merge/rpni.h"

enum { FIRST_LIMIT = 256 };

void founders_init(Founders *founders, const SampleTree *tree, Search *search)
{
    *founders =
        (Founders){tree, search, tree->model->noisy ? NULL : fold_new(tree->prefixes, NULL), FIRST_LIMIT};
}

void founders_clear(Founders *founders)
{
    g_clear_pointer(&founders->fold, fold_free);
}

static Machine *advance_edsm(Founders *founders, uint32_t most_states, Meter *meter)
{
    FringeRules rules = {.max_states = MIN(founders->limit, most_states)};
    founders->limit *= 2;
    bool finished = blue_fringe_run(founders->fold, &rules, meter) && founders->fold->states <= most_states;
    founders->edsm_done = finished || (!meter->stopped && rules.max_states == most_states);
    return finished ? fold_machine(founders->fold) : NULL;
}

static Machine *finish(Founders *founders, uint32_t most_states, Meter *meter)
{
    /* EDSM's decisions are final. */
    fold_free(founders->fold);
    Fold *fold = founders->fold = fold_new(founders->tree->prefixes, NULL);
    g_autoptr(GArray) clique = clique_find(fold, most_states, meter);
    search_prove_lower_bound(founders->search, clique->len);
    return clique->len < most_states && rpni_run(fold, most_states, meter) ? fold_machine(fold) : NULL;
}

Individual *founders_advance(Founders *founders, uint32_t most_states)
{
    if (!founders->fold)
        return NULL;
    Meter meter = {.search = founders->search, .charges = true};
    bool last = founders->edsm_done;
    Machine *machine = (last ? finish : advance_edsm)(founders, most_states, &meter);
    meter_settle(&meter, founders->fold->work);
    if (last)
        founders_clear(founders);
    return machine ? individual_new(founders->tree, machine) : NULL;
}
