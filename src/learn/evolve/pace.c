#include "learn/evolve/pace.h"

enum { AMPLE_CONSENSUS = 3 << 26 };

/* A few minutes. Headway is reported between generations, and a watchdog may be waiting for it. */
#define LONGEST_GENERATION (UINT64_C(1) << 36)

/* Work for each step of the sample: the least for a turn, a generation and the consensus, and what a weak
 * transition adds to the patience. */
enum { LEAST_TURN = 100, LEAST_GENERATION = 400, LEAST_CONSENSUS = 1000, PATIENCE_PER_WEAK = 1000 };

void pace_note_successor(Pace *pace, const Individual *fittest, const Individual *newcomer)
{
    if (!fittest || newcomer->machine->states != fittest->machine->states) {
        pace->work_at_gain = pace->work;
        pace->work_at_vote = 0;
    }
    if (!individual_explains(fittest))
        pace->work_at_explanation = pace->work;
}

/* Generations lengthen with the search, so that beams widen and threads seldom wait. */
uint64_t pace_generation(const Pace *pace, const Individual *fittest)
{
    uint64_t grown = individual_explains(fittest) ? (pace->work - pace->work_at_explanation) / 8
                     : pace->leans_on_beam        ? pace->work * 2
                                                  : pace->work * 2 / 3;
    return MAX(LEAST_GENERATION * (uint64_t)pace->tree->size, MIN(grown, LONGEST_GENERATION));
}

uint64_t pace_turn(const Pace *pace, uint64_t quota, uint32_t turns)
{
    return MAX(LEAST_TURN * (uint64_t)pace->tree->size, quota / turns);
}

static uint64_t idle_work(const Pace *pace)
{
    return pace->work - pace->work_at_gain;
}

/* Doubt grows with the transitions that rest on little, and as the machine's cost nears the sample's. */
static uint64_t patience(const Pace *pace, const Individual *fittest)
{
    const SampleTree *tree = pace->tree;
    uint64_t thinness = MIN(64 * fittest->cost / (tree->raw_cost + 1), 64);
    if (!fittest->weak && thinness < 2 && !tree->model->noisy)
        return 0;
    /* Every state of a large machine needs some children of its own, and each of those walks the sample.
     * Under noise the cost is mostly that of errors, and no sign of a thin sample. */
    uint64_t states = MIN(fittest->machine->states, 256);
    uint64_t scale = MAX(200 * MIN(states, 32), tree->model->noisy ? 0 : states * tree->size / 32);
    return (LEAST_TURN + PATIENCE_PER_WEAK * MIN(fittest->weak, 100)) * (uint64_t)tree->size +
           thinness * thinness * thinness * scale;
}

bool pace_is_futile(const Pace *pace, const Individual *fittest, bool wanted)
{
    const SampleTree *tree = pace->tree;
    if (!wanted) {
        /* Only a tiny problem is ever given up. */
        uint32_t states =
            tree->model->noisy ? individual_most_explaining_states(tree) : fittest->machine->states;
        return states < 64 && idle_work(pace) / tree->size >> (states / 2) > 1000;
    }
    uint64_t needed = patience(pace, fittest);
    return !needed || (idle_work(pace) > needed && idle_work(pace) > pace->work_at_gain / 2);
}

bool pace_is_vote_due(const Pace *pace, const Individual *fittest)
{
    return individual_explains(fittest) && !pace->work_at_vote &&
           idle_work(pace) > MIN(patience(pace, fittest), AMPLE_CONSENSUS);
}

bool pace_is_last_vote_due(const Pace *pace)
{
    /* None has been taken, or only with a fraction of the work that it would get now. */
    return !pace->work_at_vote || pace->work >= 4 * pace->work_at_vote;
}

uint64_t pace_begin_vote(Pace *pace)
{
    pace->work_at_vote = pace->work + 1;
    uint64_t least = MAX(pace->work / 4, (uint64_t)LEAST_CONSENSUS * pace->tree->size);
    return MAX(MIN(2 * pace->work, AMPLE_CONSENSUS), least);
}
