#include "learn/evolve/consensus/voters.h"

#include "automata/guesses.h"
#include "learn/evolve/consensus/rewiring.h"
#include "learn/evolve/habit.h"

#include <string.h>

enum { MOST_VOTING_TRANSITIONS = 1 << 24 };

typedef struct {
    const SampleTree *tree;
    Random *random;
    Meter *meter;
    uint64_t quota;
    bool habitual;
    bool open; /* some transition had a second option */
    Rewire *options;
    uint32_t *examples; /* by state */
    bool *visited;      /* by state */
} Walk;

/* An option is as likely as the labels that it adds, and likelier if it follows a habit. */
static uint32_t draw_target(Walk *walk, const Machine *machine, uint32_t transition, uint32_t count)
{
    if (walk->habitual) {
        memset(walk->examples, 0, machine->states * sizeof *walk->examples);
        habit_count_examples(machine, transition, walk->examples);
        walk->meter->work += 2 * (uint64_t)(machine->states + machine->inputs->size);
    }
    const Rewire *end = walk->options + count;
    Bits cheapest = INT64_MAX;
    for (const Rewire *option = walk->options; option < end; option++)
        cheapest = MIN(cheapest, option->cost);
    uint64_t total = 0;
    uint32_t drawn = machine->next[transition];
    for (const Rewire *option = walk->options; option < end; option++) {
        uint64_t chance = chance_of_bits(&walk->tree->model->tables, option->cost - cheapest) >> 16;
        uint64_t weight = chance * (1 + (uint64_t)walk->examples[option->target] * machine->states);
        total += weight;
        if (random_below64(walk->random, total) < weight)
            drawn = option->target;
    }
    return drawn;
}

/* Returns whether to go on. */
static bool sweep(Walk *walk, Rewiring *rewiring)
{
    Machine *machine = rewiring->machine;
    for (uint32_t transition = 0; transition < machine_transitions(machine) && !walk->habitual; transition++)
        if (!rewiring->traffic[transition])
            rewiring_guess(rewiring, transition, random_below(walk->random, machine->states));
    bool going = true;
    for (uint32_t transition = 0; transition < machine_transitions(machine) && going; transition++) {
        if (!rewiring_is_doubtful(rewiring, transition))
            continue;
        uint32_t count = rewiring_options(rewiring, transition, walk->options);
        walk->open |= count > 1;
        rewiring_set(rewiring, transition, draw_target(walk, machine, transition, count));
        going = rewiring_admit(rewiring, walk->meter, walk->quota);
    }
    rewiring_take_census(rewiring);
    return going && rewiring_admit(rewiring, walk->meter, walk->quota);
}

static Machine *with_spare_states(const Machine *known, uint32_t states)
{
    g_autoptr(Machine) complete = machine_with_guesses(known);
    Machine *machine = machine_new(known->kind, states, known->inputs, known->outputs);
    machine->initial = known->initial;
    for (size_t transition = 0; transition < machine_transitions(known); transition++)
        machine->next[transition] = complete->next[transition];
    for (size_t slot = 0; slot < machine_slots(known); slot++)
        machine->output[slot] = complete->output[slot];
    return machine;
}

/* The machine as it stands, less the states that the sample does not visit. */
static Voter cast_voter(Walk *walk, const Rewiring *rewiring)
{
    g_autoptr(Machine) machine = machine_copy(rewiring->machine);
    size_t transitions = machine_transitions(machine);
    memset(walk->visited, 0, machine->states * sizeof *walk->visited);
    walk->visited[machine->initial] = true;
    for (size_t transition = 0; transition < transitions; transition++)
        if (rewiring->traffic[transition])
            walk->visited[machine->next[transition]] = true;
    bool covered = true;
    for (size_t transition = 0; transition < transitions; transition++) {
        if (!walk->visited[transition / walk->tree->inputs])
            continue;
        covered =
            covered && rewiring->traffic[transition] && rewiring->held[machine_slot(machine, transition)];
        while (machine->next[transition] != NONE && !walk->visited[machine->next[transition]])
            machine->next[transition] = random_below(walk->random, machine->states);
    }
    walk->meter->work += 8 * transitions;
    return (Voter){machine_reachable(machine), covered ? VOTES_IF_COVERED : 1};
}

static void clear_voter(gpointer voter)
{
    machine_free(((Voter *)voter)->machine);
}

GArray *voters_gather(const SampleTree *tree, Individual *const *peers, uint32_t peer_count, uint64_t quota,
                      Random *random, Meter *meter)
{
    const Machine *first = peers[0]->machine;
    bool habitual = habit_is_strong(first);
    /* The target may be a little larger than the smallest machine that fits. */
    uint32_t states = first->states + (habitual ? 0 : MIN(first->states / 6, MOST_SPARE_STATES));
    g_autofree Rewire *options = g_new(Rewire, states);
    g_autofree uint32_t *examples = g_new0(uint32_t, states);
    g_autofree bool *visited = g_new(bool, states);
    Walk walk = {tree, random, meter, quota, habitual, false, options, examples, visited};

    GArray *voters = g_array_new(false, false, sizeof(Voter));
    g_array_set_clear_func(voters, clear_voter);
    Voter voter = {machine_with_guesses(first), 1};
    g_array_append_val(voters, voter);
    uint64_t most = MIN(MOST_VOTERS, MOST_VOTING_TRANSITIONS / (machine_transitions(first) + 1));
    bool going = true;
    for (uint32_t number = 0; going && voters->len < most && (walk.open || number < peer_count); number++) {
        g_autoptr(Machine) start = with_spare_states(peers[number % peer_count]->machine, states);
        g_autoptr(Rewiring) rewiring = rewiring_new(tree, start);
        for (int i = 0; i < VOTERS_PER_WALK && going && (!i || walk.open); i++) {
            for (int swept = 0; swept < SWEEPS_PER_VOTER && going; swept++)
                going = sweep(&walk, rewiring);
            voter = cast_voter(&walk, rewiring);
            g_array_append_val(voters, voter);
        }
    }
    return walk.open ? voters : g_array_set_size(voters, 0);
}
