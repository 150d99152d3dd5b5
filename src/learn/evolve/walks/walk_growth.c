#include "learn/evolve/walks/walk_growth.h"

#include "learn/evolve/constants.h"

typedef struct {
    WalkFold *fold;
    const WalkGrowth *plan;
    uint32_t *origin; /* by state: the guide's state that it stands in for, or NONE */
    uint32_t *heir;   /* by state of the guide: the state that takes over its transitions, or NONE */
} Grower;

static uint32_t target_in(const Grower *grower, const Machine *machine, uint32_t state, uint32_t edge)
{
    uint32_t origin = grower->origin[state];
    return machine && origin != NONE
               ? machine->next[machine_transition(machine, origin, grower->fold->nodes[edge].input)]
               : NONE;
}

static bool promote(Grower *grower, uint32_t source, uint32_t edge, uint32_t origin)
{
    if (grower->fold->states >= MIN(grower->plan->most_states, grower->fold->walks->most_states))
        return false;
    uint32_t state = grower->fold->states;
    walk_fold_decide(grower->fold, source, edge, PROMOTE);
    grower->origin[state] = origin;
    if (origin != NONE && grower->heir[origin] == NONE)
        grower->heir[origin] = state;
    return true;
}

/* Makes the guide's transitions until none of them is open. */
static bool inherit(Grower *grower)
{
    WalkFold *fold = grower->fold;
    for (bool changed = grower->plan->guide; changed;) {
        changed = false;
        for (uint32_t state = 0; state < fold->states; state++) {
            if (grower->origin[state] == NONE || grower->heir[grower->origin[state]] != state)
                continue;
            for (uint32_t edge = fold->nodes[fold->node_of[state]].first_child; edge;
                 edge = fold->nodes[edge].sibling, fold->work++) {
                uint32_t target = walk_fold_is_open(fold, edge)
                                      ? target_in(grower, grower->plan->guide, state, edge)
                                      : NONE;
                if (target == NONE)
                    continue;
                changed = true;
                if (grower->heir[target] != NONE)
                    walk_fold_decide(fold, state, edge, grower->heir[target]);
                else if (!promote(grower, state, edge, target))
                    return false;
            }
        }
    }
    return true;
}

static uint32_t best_state(Grower *grower, uint32_t source, uint32_t edge, uint32_t barred)
{
    const WalkGrowth *plan = grower->plan;
    Merge best = {NONE, grower->fold->nodes[edge].taken > grower->fold->walks->quiet
                            ? -plan->eagerness
                            : (Bits)-EAGER_BITS * BIT};
    Outlook outlook = walk_fold_survey(grower->fold, source, edge);
    for (uint32_t i = 0; i < outlook.merge_count; i++)
        if (outlook.merges[i].evidence > best.evidence && outlook.merges[i].state != barred)
            best = outlook.merges[i];
    return best.state;
}

bool walk_growth_run(WalkFold *fold, const WalkGrowth *growth, Meter *meter)
{
    uint32_t known = growth->guide ? growth->guide->states : 1;
    g_autofree uint32_t *origin = g_new(uint32_t, MIN(growth->most_states, fold->walks->most_states));
    g_autofree uint32_t *heir = g_new(uint32_t, known);
    for (uint32_t state = 0; state < known; state++)
        heir[state] = NONE;
    origin[0] = growth->guide ? growth->guide->initial : 0;
    heir[origin[0]] = 0;
    Grower grower = {fold, growth, origin, heir};
    fold->work = 0;
    walk_fold_reset(fold, growth->violation_cost);
    bool going = inherit(&grower), strays = growth->strays;
    for (uint32_t edge = 0, source = 0; going && (edge = walk_fold_busiest(fold, &source)); strays = false) {
        uint32_t former = target_in(&grower, growth->former, source, edge);
        uint32_t state = best_state(&grower, source, edge, strays && former != NONE ? heir[former] : NONE);
        if (state != NONE)
            walk_fold_decide(fold, source, edge, state);
        else
            going = promote(&grower, source, edge, former);
        meter->work += fold->work;
        fold->work = 0;
        going = going && meter_spend(meter, fold->states) && inherit(&grower);
    }
    meter->work += fold->work;
    return going;
}
