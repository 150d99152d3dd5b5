#include "automata/machine.h"

#include "base/error.h"
#include "base/memory.h"

enum { ANY_TABLE_CELLS = 1 << 23, CELLS_A_STATED_TRANSITION = 64, WORKING_BYTES_A_CELL = 48 };

const char *kind_name(size_t kind)
{
    const char *const names[] = {"mealy", "moore", "dfa"};
    return kind < G_N_ELEMENTS(names) ? names[kind] : NULL;
}

Kind kind_named(const char *name)
{
    size_t kind = 0;
    while (kind_name(kind) && !g_str_equal(kind_name(kind), name))
        kind++;
    g_assert(kind_name(kind));
    return kind;
}

bool machine_check_size(uint32_t states, uint32_t inputs, uint64_t stated, const char *file, GError **error)
{
    uint64_t cells = (uint64_t)states * inputs;
    uint64_t limit = CLAMP(CELLS_A_STATED_TRANSITION * stated, ANY_TABLE_CELLS, MACHINE_MAX_TRANSITIONS);
    if (cells > limit)
        return fail_at(error, file, 0,
                       "%u states with %u inputs are past the limit of %" G_GUINT64_FORMAT
                       " for states x inputs in a file of this size",
                       states, inputs, limit);
    g_autofree char *job = g_strdup_printf("%s: %u states with %u inputs", file, states, inputs);
    return memory_check(WORKING_BYTES_A_CELL * cells, job, error);
}

Machine *machine_new(Kind kind, uint32_t states, const Alphabet *inputs, const Alphabet *outputs)
{
    Machine *machine = g_new(Machine, 1);
    *machine = (Machine){
        .kind = kind, .inputs = alphabet_ref(inputs), .outputs = alphabet_ref(outputs), .states = states};
    machine->next = new_nones(machine_transitions(machine));
    machine->output = new_nones(machine_slots(machine));
    return machine;
}

Machine *machine_copy(const Machine *machine)
{
    Machine *copy = machine_new(machine->kind, machine->states, machine->inputs, machine->outputs);
    copy->initial = machine->initial;
    memcpy(copy->next, machine->next, machine_transitions(machine) * sizeof(uint32_t));
    memcpy(copy->output, machine->output, machine_slots(machine) * sizeof(uint32_t));
    copy->support = g_memdup2(machine->support, machine_transitions(machine) * sizeof(uint32_t));
    copy->names = g_strdupv(machine->names);
    return copy;
}

void machine_free(Machine *machine)
{
    if (!machine)
        return;
    alphabet_unref(machine->inputs);
    alphabet_unref(machine->outputs);
    g_free(machine->next);
    g_free(machine->output);
    g_free(machine->support);
    g_strfreev(machine->names);
    g_free(machine);
}

bool machine_is_complete(const Machine *machine)
{
    for (size_t transition = 0; transition < machine_transitions(machine); transition++)
        if (machine->next[transition] == NONE)
            return false;
    return true;
}

static void copy_row(const Machine *from, uint32_t state, const uint32_t *number, const uint32_t *group,
                     Machine *to)
{
    uint32_t row = number[group ? group[state] : state];
    if (from->kind != KIND_MEALY)
        to->output[row] = from->output[state];
    for (uint32_t input = 0; input < from->inputs->size; input++) {
        size_t source = machine_transition(from, state, input), copy = machine_transition(to, row, input);
        uint32_t next = from->next[source];
        if (next == NONE)
            continue;
        to->next[copy] = number[group ? group[next] : next];
        if (from->kind == KIND_MEALY)
            to->output[copy] = from->output[source];
        if (from->support)
            to->support[copy] += from->support[source];
    }
}

Machine *machine_quotient(const Machine *machine, const uint32_t *group)
{
    g_autofree uint32_t *number = new_nones(machine->states);
    g_autofree uint32_t *queue = g_new(uint32_t, machine->states);
    uint32_t count = 0;
    number[group ? group[machine->initial] : machine->initial] = count;
    queue[count++] = machine->initial;
    for (uint32_t head = 0; head < count; head++) {
        for (uint32_t input = 0; input < machine->inputs->size; input++) {
            uint32_t next = machine->next[machine_transition(machine, queue[head], input)];
            if (next != NONE && number[group ? group[next] : next] == NONE) {
                number[group ? group[next] : next] = count;
                queue[count++] = next;
            }
        }
    }
    Machine *quotient = machine_new(machine->kind, count, machine->inputs, machine->outputs);
    if (machine->support)
        quotient->support = g_new0(uint32_t, machine_transitions(quotient) + 1);
    for (uint32_t state = 0; state < machine->states; state++)
        if (number[group ? group[state] : state] != NONE)
            copy_row(machine, state, number, group, quotient);
    return quotient;
}

Machine *machine_reachable(const Machine *machine)
{
    return machine_quotient(machine, NULL);
}
