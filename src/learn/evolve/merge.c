#include "learn/evolve/merge.h"

#include "learn/evolve/constants.h"
#include "learn/merge/blue_fringe.h"
#include "learn/merge/clique.h"
#include "learn/merge/rpni.h"

static bool run_edsm(Fold *fold, uint32_t max_states, Meter *meter)
{
    return blue_fringe_run(fold, &(FringeRules){max_states}, meter);
}

/* Plain merging sets its meter to the fold's own count, which is in pairs of nodes. */
static Meter fold_meter(const Turn *turn, const Fold *fold, uint64_t quota)
{
    Meter meter = turn->meter;
    meter.most_work = fold->work + quota / WORK_PER_FOLDED_PAIR;
    return meter;
}

static void carry_on(Turn *turn, Fold **kept, bool (*run)(Fold *, uint32_t, Meter *))
{
    if (!*kept)
        *kept = fold_new(turn->space->tree->prefixes, NULL);
    Fold *fold = *kept;
    const Individual *fittest = turn->fittest[MODEL_LABELS];
    uint32_t most = fittest ? fittest->machine->states : UINT32_MAX;
    uint64_t before = fold->work;
    Meter meter = fold_meter(turn, fold, turn->quota);
    bool finished = run(fold, most, &meter);
    turn->meter.evaluations = meter.evaluations;
    turn->meter.work += (fold->work - before) * WORK_PER_FOLDED_PAIR;
    if (finished)
        turn_judge(turn, fold_machine(fold));
    turn->retires = finished || !meter.stopped;
    turn->hopeless = fold->states > turn->space->most_explaining_states && turn->quota > QUICK_MERGING;
    if (!turn->retires)
        return;
    turn->space->merged_states = MIN(turn->space->merged_states, finished ? fold->states : most);
    g_clear_pointer(kept, fold_free);
}

void merge_by_rpni(Turn *turn)
{
    carry_on(turn, &turn->space->rpni, rpni_run);
}

static void prove_bound(Turn *turn)
{
    g_autoptr(Fold) fold = fold_new(turn->space->tree->prefixes, NULL);
    Meter meter = fold_meter(turn, fold, UINT64_MAX);
    g_autoptr(GArray) clique = clique_find(fold, turn->fittest[MODEL_LABELS]->machine->states, &meter);
    turn->meter.evaluations = meter.evaluations;
    turn->space->lower_bound = clique->len;
}

void merge_by_edsm(Turn *turn)
{
    Space *space = turn->space;
    /* RPNI's answer often meets the bound, and then EDSM has nothing to add. */
    const Individual *fittest = turn->fittest[MODEL_LABELS];
    if (fittest && !space->lower_bound)
        prove_bound(turn);
    turn->retires = fittest && space->lower_bound >= fittest->machine->states;
    if (!turn->retires)
        carry_on(turn, &space->edsm, run_edsm);
    if (turn->retires && turn->fittest[MODEL_LABELS] && !space->lower_bound)
        prove_bound(turn);
}
