#include "learn/evolve/standing.h"

#include "learn/evolve/constants.h"
#include "learn/evolve/homing.h"

/* The smallest machine is the plain answer, and any other a bolder claim. */
static bool wins_clearly(const Individual *claim, const Individual *rival)
{
    return claim && (!rival || (claim->explains && claim->cost + (Bits)CLEAR_BITS * BIT < rival->cost));
}

/* Where the sample covers the smallest machine, little is to be gained by a larger one. */
static bool is_worth_its_size(const Space *space, const Individual *design, const Individual *smallest)
{
    uint32_t states = design->machine->states;
    bool covered = 100 * smallest->cost < COVERED_PERCENT * space->tree->raw_cost;
    return states <= (covered ? smallest->machine->states : space->merged_states);
}

Individual *standing_champion(const Space *space, Individual *const *fittest)
{
    Individual *labels = fittest[MODEL_LABELS], *claim = fittest[space->walks ? MODEL_WALKS : MODEL_DESIGN];
    if (space->walks && !space->walks->rejected_words)
        return claim;
    bool wins = wins_clearly(claim, labels) && (space->walks || is_worth_its_size(space, claim, labels)) &&
                individual_compare(space->tree, space->task->max_states, claim, labels) < 0;
    return wins ? claim : labels;
}

Standing standing_of(const Space *space, Individual *const *fittest)
{
    const Individual *best = standing_champion(space, fittest);
    if ((best && best->model == MODEL_WALKS) || wins_clearly(fittest[MODEL_DRAFT], best))
        return STANDING_WALKS;
    if (space->homes && !homing_has_succeeded(space, best))
        return STANDING_LONG;
    if (individual_explains(best))
        return STANDING_EXPLAINED;
    bool words = space->tree->prefixes->kind == KIND_DFA;
    if (space->tree->inputs > 2 || (space->tree->model->noisy && !words))
        return STANDING_WIDE;
    return words && space->regrows ? STANDING_WORDS : STANDING_TRACES;
}
