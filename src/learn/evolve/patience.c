#include "learn/evolve/patience.h"

#include "learn/evolve/constants.h"
#include "learn/evolve/habit.h"

enum { WHOLE = 64, TINY_STATES = 40 };

/* A designed machine is so predictable that a wrong one seems to leave little in doubt. */
static bool is_deceptive(const Individual *fittest)
{
    for (size_t transition = 0; transition < machine_transitions(fittest->machine); transition++)
        if (fittest->traffic[transition] && fittest->traffic[transition] <= DOUBTFUL_TRAFFIC)
            return fittest->machine->kind != KIND_DFA && fittest->machine->inputs->size > 2 &&
                   habit_is_strong(fittest->machine);
    return false;
}

uint64_t patience_with(const SampleTree *tree, const Individual *fittest, bool wanted, bool walks,
                       uint64_t found_after)
{
    bool noisy = tree->model->noisy;
    uint64_t states = fittest->machine->states, unit = (uint64_t)PATIENCE_PER_STEP * tree->size;
    if (!wanted) {
        /* Only a tiny problem is ever given up. */
        states = noisy ? individual_most_explaining_states(tree) : states;
        return states < TINY_STATES ? MAX(unit, LEAST_PATIENCE / 4) << (states / 2) : UINT64_MAX;
    }
    /* Under noise the cost is mostly that of errors, and no sign of a thin sample. */
    uint64_t thinness = walks ? WHOLE : MIN(WHOLE * fittest->cost / (tree->raw_cost + 1), WHOLE);
    bool deceptive = is_deceptive(fittest);
    /* A rich sample leaves little doubt, but a glance is cheap unless it is large. */
    if (!fittest->weak && !deceptive && thinness < 2 && !noisy)
        return unit < LEAST_PATIENCE ? MIN(4 * unit, LEAST_PATIENCE / 4) : 0;
    uint64_t for_weak =
        MAX(unit * MIN(fittest->weak, MOST_WEAK),
            MIN(unit * MOST_WEAK, fittest->weak || deceptive ? PATIENCE_IF_WEAK : LEAST_PATIENCE));
    for_weak *= deceptive ? DESIGNED_PATIENCE : 1;
    /* Every state of a large machine needs some children of its own, and each of those walks the sample. */
    uint64_t for_states = MAX(PATIENCE_PER_STATE * MIN(states, MOST_PATIENT_STATES),
                              noisy || walks ? 0 : 8 * unit * MIN(states, 256));
    return MAX(for_weak + for_states / WHOLE * thinness / WHOLE * thinness / WHOLE * thinness,
               found_after / (fittest->weak ? 1 : 2));
}
