#include "learn/evolve/patience.h"

#include "learn/evolve/constants.h"

enum { WHOLE = 64 };

uint64_t patience_with(const SampleTree *tree, const Individual *fittest, bool wanted, uint64_t found_after)
{
    bool noisy = tree->model->noisy;
    uint64_t states = fittest->machine->states;
    if (!wanted) {
        /* Only a tiny problem is ever given up. */
        states = noisy ? individual_most_explaining_states(tree) : states;
        return states < 40 ? (uint64_t)PATIENCE_PER_WEAK * tree->size << (states / 2) : UINT64_MAX;
    }
    uint64_t thinness = fittest->model == MODEL_WALKS ? WHOLE : MIN(WHOLE * fittest->cost / (tree->raw_cost + 1), WHOLE);
    if (!fittest->weak && thinness < 2 && !noisy)
        return 0;
    uint64_t for_weak = (LEAST_TURN_PER_STEP + PATIENCE_PER_WEAK * MIN(fittest->weak, MOST_WEAK)) * (uint64_t)tree->size;
    /* Every state of a large machine needs some children of its own, and each of those walks the sample.
     * Under noise the cost is mostly that of errors, and no sign of a thin sample. */
    uint64_t for_states = MAX(PATIENCE_PER_STATE * MIN(states, MOST_PATIENT_STATES),
                              noisy || fittest->model == MODEL_WALKS ? 0 : 8 * PATIENCE_PER_WEAK * MIN(states, 256) * tree->size);
    return MAX(for_weak + for_states / ((uint64_t)WHOLE * WHOLE * WHOLE) * thinness * thinness * thinness, found_after / 2);
}
