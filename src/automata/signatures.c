/* A state's signature is a hash of its answers to all inputs up to some length. Equivalent states always
 * share theirs, so once the states with one signature are shown to behave alike, the classes are exact. Each
 * round is a plain sweep, whose reads from memory overlap, where partition refinement has to wait for each.
 */
#include "automata/signatures.h"

enum { ROUNDS_A_TRY = 8, TRIES = 4 };

static inline uint64_t mix(uint64_t hash, uint64_t value)
{
    hash = (hash + value + 1) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 29;
}

static inline uint32_t own_output(const Machine *machine, uint32_t state)
{
    return machine->kind == KIND_MEALY ? NONE : machine->output[state];
}

static void sign_outputs(const Machine *machine, uint64_t *signature)
{
    for (uint32_t state = 0; state < machine->states; state++) {
        uint64_t hash = mix(0, own_output(machine, state));
        for (uint32_t input = 0; machine->kind == KIND_MEALY && input < machine->inputs->size; input++)
            hash = mix(hash, machine_step_output(machine, machine_transition(machine, state, input)));
        signature[state] = hash;
    }
}

static void look_one_further(const Machine *machine, const uint64_t *signature, uint64_t *longer)
{
    const uint32_t *next = machine->next;
    for (uint32_t state = 0, inputs = machine->inputs->size; state < machine->states; state++) {
        uint64_t hash = mix(0, signature[state]);
        for (const uint32_t *end = next + inputs; next < end; next++)
            hash = mix(hash, *next == NONE ? 0 : signature[*next]);
        longer[state] = hash;
    }
}

static uint32_t group_by_signature(uint32_t states, const uint64_t *signature, uint32_t *first)
{
    size_t size = (size_t)2 << g_bit_storage(states);
    g_autofree uint32_t *table = new_nones(size);
    uint32_t groups = 0;
    for (uint32_t state = 0; state < states; state++) {
        size_t slot = signature[state] & (size - 1);
        while (table[slot] != NONE && signature[table[slot]] != signature[state])
            slot = (slot + 1) & (size - 1);
        groups += table[slot] == NONE;
        first[state] = table[slot] = MIN(table[slot], state);
    }
    return groups;
}

static bool groups_behave_alike(const Machine *machine, const uint32_t *first)
{
    for (uint32_t state = 0; state < machine->states; state++) {
        if (own_output(machine, state) != own_output(machine, first[state]))
            return false;
        for (uint32_t input = 0; first[state] != state && input < machine->inputs->size; input++) {
            size_t a = machine_transition(machine, state, input),
                   b = machine_transition(machine, first[state], input);
            uint32_t next_a = machine->next[a], next_b = machine->next[b];
            if ((next_a != next_b && (next_a == NONE || next_b == NONE || first[next_a] != first[next_b])) ||
                machine_step_output(machine, a) != machine_step_output(machine, b))
                return false;
        }
    }
    return true;
}

uint32_t *signatures_find_classes(const Machine *machine, uint32_t *classes)
{
    g_autofree uint64_t *signature = g_new(uint64_t, machine->states),
                        *spare = g_new(uint64_t, machine->states);
    g_autofree uint32_t *first = g_new(uint32_t, machine->states);
    sign_outputs(machine, signature);
    for (int tries = 0; tries < TRIES; tries++) {
        for (int round = 0; round < ROUNDS_A_TRY; round += 2) {
            look_one_further(machine, signature, spare);
            look_one_further(machine, spare, signature);
        }
        *classes = group_by_signature(machine->states, signature, first);
        if (groups_behave_alike(machine, first))
            return g_steal_pointer(&first);
    }
    return NULL;
}
