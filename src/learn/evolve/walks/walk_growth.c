#include "learn/evolve/walks/walk_growth.h"

#include "base/portable_log.h"
#include "learn/evolve/constants.h"

typedef struct {
    WalkFold *fold;
    const WalkGrowth *plan;
    Random *random;
    uint32_t *origin; /* by state: the guide's state that it stands in for, or NONE */
    uint32_t *heir;   /* by state of the guide: the state that takes over its transitions, or NONE */
    Bits edge_cost;
} Grower;

static uint32_t target_in(const Grower *grower, const Machine *machine, uint32_t state, uint32_t edge)
{
    uint32_t origin = grower->origin[state];
    return machine && origin != NONE
               ? machine->next[machine_transition(machine, origin, grower->fold->nodes[edge].input)]
               : NONE;
}

static bool promote(Grower *grower, uint32_t edge, uint32_t origin)
{
    if (grower->fold->states >= MIN(grower->plan->most_states, grower->fold->walks->most_states))
        return false;
    uint32_t state = walk_fold_promote(grower->fold, edge);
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
                    walk_fold_merge(fold, grower->heir[target], edge);
                else if (!promote(grower, edge, target))
                    return false;
            }
        }
    }
    return true;
}

static Bits jitter(const Grower *grower)
{
    return (Bits)random_below(grower->random, 2 * grower->plan->jitter + 1) - grower->plan->jitter;
}

static uint32_t best_state(Grower *grower, uint32_t edge)
{
    uint32_t best = NONE;
    Bits most = (Bits)-WALK_PROMOTION_BITS * BIT;
    for (uint32_t state = 0; state < grower->fold->states; state++) {
        Bits slack = jitter(grower);
        Bits saving = walk_fold_test(grower->fold, state, edge, grower->edge_cost, MAX(slack, 0));
        if (saving != CONTRADICTION && (saving += jitter(grower)) > most) {
            most = saving;
            best = state;
        }
    }
    return best;
}

bool walk_growth_run(WalkFold *fold, const WalkGrowth *growth, Random *random, Meter *meter)
{
    uint32_t known = growth->guide ? growth->guide->states : 1;
    g_autofree uint32_t *origin = g_new(uint32_t, MIN(growth->most_states, fold->walks->most_states));
    g_autofree uint32_t *heir = g_new(uint32_t, known);
    for (uint32_t state = 0; state < known; state++)
        heir[state] = NONE;
    origin[0] = growth->guide ? growth->guide->initial : 0;
    heir[origin[0]] = 0;
    Bits edge_cost = (Bits)(BIT * portable_log2(MAX(known, LEAST_WALK_GUESS)));
    Grower grower = {fold, growth, random, origin, heir, edge_cost};
    fold->work = 0;
    walk_fold_reset(fold, growth->violation_cost);
    bool going = inherit(&grower);
    for (uint32_t edge = 0, source = 0; going && (edge = walk_fold_busiest(fold, &source));) {
        uint32_t state = best_state(&grower, edge);
        if (state != NONE)
            walk_fold_merge(fold, state, edge);
        else
            going = promote(&grower, edge, target_in(&grower, growth->former, source, edge));
        meter->work += fold->work;
        fold->work = 0;
        going = going && meter_spend(meter, fold->states) && inherit(&grower);
    }
    meter->work += fold->work;
    return going;
}
