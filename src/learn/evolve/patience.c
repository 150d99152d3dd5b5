#include "learn/evolve/patience.h"

#include "learn/evolve/constants.h"

#include <math.h>

enum { WHOLE = 64, TINY_STATES = 40 };

static bool has_quiet_transition(const Individual *fittest)
{
    for (size_t transition = 0; transition < machine_transitions(fittest->machine); transition++)
        if (fittest->traffic[transition] && fittest->traffic[transition] <= DOUBTFUL_TRAFFIC)
            return true;
    return false;
}

/* Noise falls evenly, while the errors of a wrong machine crowd behind the transition at fault. */
static bool errors_crowd(const SampleTree *tree, const Machine *machine)
{
    typedef struct {
        double labels, errors;
    } Wake;
    g_autofree uint32_t *states = sample_tree_run(tree, machine);
    g_autofree Wake *wakes = g_new0(Wake, machine_transitions(machine));
    Wake all = {0};
    for (uint32_t step = 1; step < tree->size; step++) {
        if (tree->steps[step].label == NONE)
            continue;
        bool wrong = false;
        for (uint32_t back = 0, at = step; back < WAKE_STEPS && at; back++, at = tree->steps[at].parent) {
            size_t transition =
                machine_transition(machine, states[tree->steps[at].parent], tree->steps[at].input);
            wrong |= !back && machine_step_output(machine, transition) !=
                                  tree->prefixes->labels[tree->steps[step].label].output;
            wakes[transition] = (Wake){wakes[transition].labels + 1, wakes[transition].errors + wrong};
            all = (Wake){all.labels + 1, all.errors + wrong};
        }
    }
    for (const Wake *wake = wakes; wake < wakes + machine_transitions(machine); wake++) {
        double expected = wake->labels * all.errors / all.labels;
        if (wake->errors > expected + CROWD_DEVIATIONS * sqrt(expected + 1))
            return true;
    }
    return false;
}

static bool errs_too_much(const Space *space, const Individual *fittest)
{
    return space->tree->model->noisy &&
           fittest->errors + space->tree->prefixes->outvoted > space->tolerated_errors;
}

/* A word's one label comes too late to show which transition is at fault. */
static bool errs_like_noise(const Space *space, const Individual *fittest)
{
    return space->tree->prefixes->kind != KIND_DFA && !errors_crowd(space->tree, fittest->machine);
}

uint64_t patience_with(const Space *space, const Individual *fittest, bool wanted, uint64_t found_after)
{
    const SampleTree *tree = space->tree;
    bool noisy = tree->model->noisy, walks = space->walks;
    uint64_t states = fittest->machine->states, unit = (uint64_t)PATIENCE_PER_STEP * tree->size;
    if (!wanted) {
        /* Only a tiny problem is ever given up. */
        states = noisy ? individual_most_explaining_states(tree) : states;
        return states < TINY_STATES ? MAX(unit, LEAST_PATIENCE / 4) << (states / 2) : UINT64_MAX;
    }
    bool quiet = has_quiet_transition(fittest);
    /* A designed machine is so predictable that a wrong one seems to leave little in doubt. So does
     * any whose own errors pass for noise. */
    bool deceptive = (quiet && space->designed) || errs_too_much(space, fittest);
    /* The cost of noise is no sign of a thin sample. */
    Bits of_noise = (Bits)fittest->errors * tree->model->error_cost + tree->mass[0] * tree->model->right_cost;
    bool rich =
        !walks && !fittest->weak && !deceptive && WHOLE / 2 * (fittest->cost - of_noise) < tree->raw_cost;
    /* That leaves little doubt, but a glance is cheap unless the sample is large. */
    if (rich && (!noisy || (!quiet && errs_like_noise(space, fittest))))
        return unit < LEAST_PATIENCE ? MIN(4 * unit, LEAST_PATIENCE / 4) : 0;
    uint64_t thinness = walks ? WHOLE : MIN(WHOLE * fittest->cost / (tree->raw_cost + 1), WHOLE);
    uint64_t for_weak =
        MAX(unit * MIN(fittest->weak, MOST_WEAK),
            MIN(10 * unit * MOST_WEAK, fittest->weak || deceptive ? PATIENCE_IF_WEAK : LEAST_PATIENCE));
    for_weak *= deceptive ? DESIGNED_PATIENCE : 1;
    /* Every state of a large machine needs some children of its own, and each of those walks the sample. */
    uint64_t for_states = MAX(PATIENCE_PER_STATE * MIN(states, MOST_PATIENT_STATES),
                              noisy || walks ? 0 : 2 * unit * MIN(states, 256));
    return MAX(for_weak + for_states / WHOLE * thinness / WHOLE * thinness / WHOLE * thinness,
               found_after / (fittest->weak ? 1 : 2));
}
