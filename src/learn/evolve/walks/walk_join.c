#include "learn/evolve/walks/walk_join.h"

#include "learn/evolve/constants.h"

typedef struct {
    WalkFold *fold;
    const Machine *machine;
    uint32_t *leader;        /* by state: itself, or one that it has joined */
    uint32_t *joined, count; /* in the present trial */
    Bits saving;
} Joining;

static uint32_t find_leader(const Joining *joining, uint32_t state)
{
    while (joining->leader[state] != state)
        state = joining->leader[state];
    return state;
}

/* Returns false once it is hopeless. Counts are compared two states at a time. */
static bool join(Joining *joining, uint32_t first, uint32_t second)
{
    uint32_t kept = find_leader(joining, first), gone = find_leader(joining, second);
    if (kept == gone)
        return true;
    joining->saving += walk_fold_compare_states(joining->fold, kept, gone);
    if (joining->saving < (Bits)-HOPELESS_BITS * BIT)
        return false;
    joining->leader[joining->joined[joining->count++] = gone] = kept;
    const Machine *machine = joining->machine;
    const uint32_t *own = &machine->next[machine_transition(machine, kept, 0)];
    const uint32_t *other = &machine->next[machine_transition(machine, gone, 0)];
    for (uint32_t input = 0; input < machine->inputs->size; input++)
        if (own[input] != NONE && other[input] != NONE && !join(joining, own[input], other[input]))
            return false;
    return true;
}

static Machine *joined_machine(const Joining *joining)
{
    const Machine *machine = joining->machine;
    Machine *guide = machine_new(machine->kind, machine->states, machine->inputs, machine->outputs);
    guide->initial = find_leader(joining, machine->initial);
    for (size_t transition = 0; transition < machine_transitions(machine); transition++) {
        uint32_t state = transition / machine->inputs->size, leader = find_leader(joining, state);
        uint32_t *next = &guide->next[machine_transition(guide, leader, transition % machine->inputs->size)];
        if (machine->next[transition] != NONE && (*next == NONE || state == leader))
            *next = find_leader(joining, machine->next[transition]);
    }
    return guide;
}

Machine *walk_join_duplicates(WalkFold *fold, const Machine *machine)
{
    uint32_t states = MIN(machine->states, MOST_JOINED_STATES);
    g_autofree uint32_t *leader = g_new(uint32_t, machine->states),
                        *joined = g_new(uint32_t, machine->states);
    for (uint32_t state = 0; state < machine->states; state++)
        leader[state] = state;
    Joining joining = {fold, machine, leader, joined};
    Bits most = 0;
    uint32_t best[2] = {0};
    for (uint32_t later = 1; later < states; later++)
        for (uint32_t earlier = 0; earlier < later; earlier++) {
            joining.saving = 0;
            if (join(&joining, earlier, later) && joining.saving > most) {
                most = joining.saving;
                best[0] = earlier;
                best[1] = later;
            }
            for (; joining.count; joining.count--)
                leader[joined[joining.count - 1]] = joined[joining.count - 1];
        }
    joining.saving = 0;
    return most && join(&joining, best[0], best[1]) ? joined_machine(&joining) : NULL;
}
