#include "learn/evolve/founders.h"

#include "learn/merge/blue_fringe.h"
#include "learn/merge/clique.h"
#include "learn/merge/rpni.h"

/* RPNI is far quicker, and so may go further. */
enum { FIRST_LIMIT = 256, RPNI_REACH = 16 };

void founders_init(Founders *founders, const SampleTree *tree, Search *search)
{
    bool due = !tree->model->noisy;
    *founders = (Founders){tree, search, FIRST_LIMIT, due, due, due};
}

void founders_clear(Founders *founders)
{
    g_clear_pointer(&founders->edsm, fold_free);
}

Individual *founders_try_rpni(Founders *founders, uint32_t most_states)
{
    if (!founders->rpni_due)
        return NULL;
    g_autoptr(Fold) fold = fold_new(founders->tree->prefixes, NULL);
    Meter meter = {.search = founders->search, .charges = true};
    uint32_t limit = MIN((uint64_t)RPNI_REACH * founders->limit, most_states);
    bool finished = rpni_run(fold, limit, &meter);
    meter_settle(&meter, fold->work);
    founders->rpni_due = !finished && limit < most_states;
    return finished ? individual_new(founders->tree, fold_machine(fold)) : NULL;
}

Individual *founders_try_edsm(Founders *founders, uint32_t most_states)
{
    FringeRules rules = {.max_states = MIN(founders->limit, most_states)};
    founders->limit = MIN(2 * founders->limit, SAMPLE_MAX_STEPS);
    if (!founders->edsm_due)
        return NULL;
    if (!founders->edsm)
        founders->edsm = fold_new(founders->tree->prefixes, NULL);
    Meter meter = {.search = founders->search, .charges = true};
    bool finished = blue_fringe_run(founders->edsm, &rules, &meter);
    meter_settle(&meter, founders->edsm->work);
    Individual *founder = finished ? individual_new(founders->tree, fold_machine(founders->edsm)) : NULL;
    founders->edsm_due = !finished && rules.max_states < most_states;
    if (!founders->edsm_due)
        founders_clear(founders);
    return founder;
}

void founders_prove_bound(Founders *founders, uint32_t states)
{
    if (!founders->bound_due)
        return;
    founders->bound_due = false;
    g_autoptr(Fold) fold = fold_new(founders->tree->prefixes, NULL);
    Meter meter = {.search = founders->search, .charges = true};
    g_autoptr(GArray) clique = clique_find(fold, states, &meter);
    search_prove_lower_bound(founders->search, clique->len);
    meter_settle(&meter, fold->work);
}
