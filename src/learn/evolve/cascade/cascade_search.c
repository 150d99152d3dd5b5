#include "learn/evolve/cascade/cascade_search.h"

#include "automata/guesses.h"
#include "learn/evolve/cascade/flag_annealing.h"
#include "learn/evolve/mutation.h"
#include "learn/evolve/variation.h"

/* Adds flags for as long as they pay. */
static void extend(Turn *turn, Cascade *cascade, FlagReplay *replay)
{
    while (!cascade->consistent && cascade->size + NEW_FLAGS <= MOST_FLAGS && turn_goes_on(turn)) {
        Cascade longer = *cascade;
        uint32_t sweeps = LONGEST_ANNEALING >> random_below(&turn->random, 3);
        flag_annealing_extend(&longer, sweeps, replay, &turn->random, &turn->meter);
        cascade_judge(&longer, replay, cascade->cost);
        if (longer.cost + (Bits)CLEAR_BITS * BIT >= cascade->cost)
            return;
        *cascade = longer;
    }
}

/* Drops the flag that is missed least, give or take. */
static void shorten(Turn *turn, Cascade *cascade, FlagReplay *replay)
{
    Cascade best = *cascade;
    Bits least = INT64_MAX;
    for (uint32_t flag = 0; flag < cascade->size; flag++) {
        Cascade rest = *cascade;
        rest.flags[flag] = (Flag){0};
        cascade_judge(&rest, replay, INT64_MAX);
        Bits loss = (rest.cost - cascade->cost) * variation_scale(&turn->random, 16);
        best = loss < least ? rest : best;
        least = MIN(least, loss);
    }
    *cascade = best;
}

/* Changes single rules anywhere, with the decision trees grown anew each time. */
static void polish(Turn *turn, Cascade *cascade, FlagReplay *replay)
{
    uint32_t inputs = turn->space->tree->inputs;
    for (uint32_t idle = 0; idle < IDLE_POLISHING * inputs && cascade->size && turn_goes_on(turn); idle++) {
        Cascade changed = *cascade;
        uint32_t flag = random_below(&turn->random, changed.size);
        flag_mutate(&changed.flags[flag], inputs, flag, &turn->random);
        cascade_judge(&changed, replay, cascade->cost);
        idle = changed.cost < cascade->cost ? 0 : idle;
        *cascade = changed.cost <= cascade->cost ? changed : *cascade;
    }
}

static void submit(Turn *turn, Cascade *cascade, FlagReplay *replay)
{
    const Space *space = turn->space;
    cascade_judge(cascade, replay, INT64_MAX);
    g_autoptr(Machine) machine = cascade_machine(cascade, replay);
    g_autoptr(Machine) draft = machine_without_guesses(machine, space->task->sample);
    turn_judge_design(turn, machine->states <= space->merged_states ? machine : draft, cascade->cost);
    /* Even a cascade that errs is a good guide to a small machine, away from the fittest. */
    individual_assign(&turn->fittest[MODEL_LABELS], NULL);
    for (int tried = 0; tried < MOST_MENDINGS && !individual_explains(turn->fittest[MODEL_LABELS]); tried++)
        mutate_to_mend(turn, draft);
    turn->quota = turn->meter.work + turn->meter.work / 3;
    mutate_in_all_ways(turn);
}

void cascade_search(Turn *turn)
{
    const SampleTree *tree = turn->space->tree;
    const Individual *rival = turn->fittest[MODEL_LABELS];
    const Sample *sample = turn->space->task->sample;
    g_autofree uint32_t *order = g_new(uint32_t, sample->sequences);
    for (uint32_t i = 0; i < sample->sequences; i++)
        order[i] = i;
    random_shuffle(&turn->random, order, sample->sequences);
    g_autoptr(MomentSets) moments = moments_new(tree, sample, order);
    g_auto(FlagReplay) replay = flag_replay_new(moments, turn->space->merged_states, &turn->meter.work);
    /* A search that is stuck had better start again. */
    bool had_its_chance = turn->quota > 4 * (uint64_t)LONGEST_CASCADE;
    turn->quota = MIN(turn->quota, LONGEST_CASCADE);
    Cascade parent = {0};
    cascade_judge(&parent, &replay, INT64_MAX);
    turn->hopeless = parent.consistent;
    if (turn->hopeless)
        return;
    Cascade best = parent, answer = {.cost = INT64_MAX};
    while (turn_goes_on(turn)) {
        Cascade child = parent;
        for (uint32_t drops = variation_scale(&turn->random, MOST_DROPPED_FLAGS); drops--;)
            shorten(turn, &child, &replay);
        extend(turn, &child, &replay);
        if (child.cost < (child.consistent ? answer.cost : best.cost))
            polish(turn, &child, &replay);
        best = child.cost < best.cost ? child : best;
        answer = child.consistent && child.cost < answer.cost ? child : answer;
        if (child.cost <= parent.cost + bits_of_slack(&tree->model->tables, FIRST_HEAT, &turn->random))
            parent = child;
    }
    const Individual *design = turn->fittest[MODEL_DESIGN];
    turn->promising =
        best.cost + (Bits)CLEAR_BITS * BIT < MIN(rival->cost, design ? design->cost : INT64_MAX);
    turn->hopeless = !turn->promising && had_its_chance;
    submit(turn, answer.consistent ? &answer : &best, &replay);
}
