#include "automata/join.h"

typedef struct {
    uint32_t *cell, value;
} Overwritten;

typedef struct {
    Machine *machine;
    uint32_t *leader; /* by state: itself, or one that it has joined */
    GArray *trail, *pairs;
} Joining;

static uint32_t find_leader(const Joining *joining, uint32_t state)
{
    while (joining->leader[state] != state)
        state = joining->leader[state];
    return state;
}

static void overwrite(Joining *joining, uint32_t *cell, uint32_t value)
{
    Overwritten former = {cell, *cell};
    g_array_append_val(joining->trail, former);
    *cell = value;
}

/* Returns whether the two agree. */
static bool fill_in(Joining *joining, uint32_t *kept, uint32_t other)
{
    if (*kept == NONE && other != NONE)
        overwrite(joining, kept, other);
    return other == NONE || *kept == other;
}

static bool join_rows(Joining *joining, uint32_t kept, uint32_t gone)
{
    Machine *machine = joining->machine;
    size_t inputs = machine->inputs->size, slots = machine->kind == KIND_MEALY ? inputs : 1;
    for (size_t slot = 0; slot < slots; slot++)
        if (!fill_in(joining, &machine->output[kept * slots + slot], machine->output[gone * slots + slot]))
            return false;
    overwrite(joining, &joining->leader[gone], kept);
    for (size_t input = 0; input < inputs; input++) {
        uint32_t *target = &machine->next[kept * inputs + input],
                 other = machine->next[gone * inputs + input];
        if (!fill_in(joining, target, other))
            g_array_append_vals(joining->pairs, (uint32_t[]){*target, other}, 2);
    }
    return true;
}

static void try_join(Joining *joining, uint32_t first, uint32_t second)
{
    g_array_set_size(joining->trail, 0);
    g_array_append_vals(g_array_set_size(joining->pairs, 0), (uint32_t[]){first, second}, 2);
    for (uint32_t i = 0; i < joining->pairs->len; i += 2) {
        uint32_t kept = find_leader(joining, g_array_index(joining->pairs, uint32_t, i));
        uint32_t gone = find_leader(joining, g_array_index(joining->pairs, uint32_t, i + 1));
        if (kept == gone || join_rows(joining, kept, gone))
            continue;
        for (uint32_t undone = joining->trail->len; undone--;) {
            Overwritten former = g_array_index(joining->trail, Overwritten, undone);
            *former.cell = former.value;
        }
        return;
    }
}

static gint busier_first(gconstpointer first, gconstpointer second, gpointer visits)
{
    uint64_t a = ((uint64_t *)visits)[*(const uint32_t *)first],
             b = ((uint64_t *)visits)[*(const uint32_t *)second];
    return (a < b) - (a > b);
}

Machine *machine_join_compatible(const Machine *machine)
{
    g_autoptr(Machine) joined = machine_copy(machine);
    g_autofree uint32_t *leader = g_new(uint32_t, machine->states);
    g_autofree uint64_t *visits = g_new0(uint64_t, machine->states);
    g_autoptr(GArray) trail = g_array_new(false, false, sizeof(Overwritten));
    g_autoptr(GArray) pairs = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GArray) order = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t state = 0; state < machine->states; state++) {
        leader[state] = state;
        g_array_append_val(order, state);
    }
    for (size_t transition = 0; machine->support && transition < machine_transitions(machine); transition++)
        visits[transition / machine->inputs->size] += machine->support[transition];
    g_array_sort_with_data(order, busier_first, visits);

    Joining joining = {joined, leader, trail, pairs};
    const uint32_t *states = (const uint32_t *)order->data;
    for (uint32_t later = 1; later < machine->states; later++)
        for (uint32_t earlier = 0; earlier < later && leader[states[later]] == states[later]; earlier++)
            if (leader[states[earlier]] == states[earlier])
                try_join(&joining, states[earlier], states[later]);
    for (size_t transition = 0; transition < machine_transitions(joined); transition++)
        if (joined->next[transition] != NONE)
            joined->next[transition] = find_leader(&joining, joined->next[transition]);
    joined->initial = find_leader(&joining, joined->initial);
    g_clear_pointer(&joined->support, g_free);
    return machine_reachable(joined);
}
