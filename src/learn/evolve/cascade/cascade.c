#include "learn/evolve/cascade/cascade.h"

#include "automata/minimise.h"

#include <string.h>

FlagReplay flag_replay_new(const MomentSets *moments, uint32_t most_states, uint64_t *work)
{
    FlagReplay replay = {moments, most_states, g_new(uint64_t, GUARDS * moments->limbs),
                         g_array_new(false, false, sizeof(Leaf)), work};
    memset(replay.holds, 0xff, GUARDS * moments->limbs * sizeof *replay.holds);
    return replay;
}

void flag_replay_clear(FlagReplay *replay)
{
    g_free(replay->holds);
    g_array_unref(replay->leaves);
}

static void remove_idle_flags(Cascade *cascade, const SampleTree *tree)
{
    for (uint32_t flag = 0; flag < cascade->size;) {
        if (flag_cost(&cascade->flags[flag], tree)) {
            flag++;
            continue;
        }
        cascade->size--;
        for (uint32_t later = flag; later < cascade->size; later++)
            cascade->flags[later] = flag_without(&cascade->flags[later + 1], flag);
    }
}

void cascade_judge(Cascade *cascade, FlagReplay *replay, Bits bar)
{
    const MomentSets *moments = replay->moments;
    remove_idle_flags(cascade, moments->tree);
    cascade->cost = 0;
    for (uint32_t flag = 0; flag < cascade->size; flag++) {
        cascade->cost += flag_cost(&cascade->flags[flag], moments->tree);
        *replay->work += flag_run(&cascade->flags[flag], flag, moments, replay->holds);
    }
    cascade->cost += decision_trees_grow(moments, replay->holds, cascade->size, bar - cascade->cost,
                                         replay->leaves, replay->work);
    cascade->consistent = true;
    for (uint32_t i = 0; i < replay->leaves->len; i++)
        cascade->consistent &= !g_array_index(replay->leaves, Leaf, i).mixed;
    g_autoptr(Machine) machine = cascade->cost <= bar ? cascade_machine(cascade, replay) : NULL;
    uint32_t states = machine ? machine->states : 0, excess = states - MIN(states, replay->most_states);
    cascade->cost += (Bits)(states * STATE_BITS + MIN(excess * EXCESS_BITS, 2 * CLEAR_BITS)) * BIT;
}

Machine *cascade_machine(const Cascade *cascade, const FlagReplay *replay)
{
    const SampleTree *tree = replay->moments->tree;
    const PrefixTree *prefixes = tree->prefixes;
    g_autoptr(Machine) machine =
        machine_new(prefixes->kind, 1 << cascade->size, prefixes->inputs, prefixes->outputs);
    /* Only the reachable states are filled in. */
    uint32_t queue[1 << MOST_FLAGS] = {0}, count = 1;
    bool queued[1 << MOST_FLAGS] = {true};
    for (const uint32_t *state = queue; state < queue + count; state++) {
        for (uint32_t input = 0; input < tree->inputs; input++) {
            uint32_t next = 0;
            for (uint32_t flag = 0; flag < cascade->size; flag++)
                next |= flag_next_value(&cascade->flags[flag], input, *state, *state >> flag & 1) << flag;
            machine->next[machine_transition(machine, *state, input)] = next;
            if (!queued[next])
                queue[count++] = next;
            queued[next] = true;
        }
        for (uint32_t i = 0; i < replay->leaves->len; i++) {
            const Leaf *leaf = &g_array_index(replay->leaves, Leaf, i);
            if ((*state & leaf->tested) == leaf->values)
                machine->output[tree->mealy ? machine_transition(machine, *state, leaf->question) : *state] =
                    prefixes->labels[leaf->label].output;
        }
    }
    *replay->work += (uint64_t)tree->inputs * 64 * count;
    return machine_minimise(machine);
}
