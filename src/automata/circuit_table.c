#include "automata/circuit_table.h"

#include "automata/interner.h"
#include "base/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_EXPANDED_TRANSITIONS = 1 << 22 };

/* While the rows are entered, the machine's outputs are numbers in `patterns`. */
typedef struct {
    const Circuit *circuit;
    Machine *machine;
    Interner *patterns;
} Table;

static void table_clear(Table *table)
{
    machine_free(table->machine);
    interner_free(table->patterns);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Table, table_clear)

static bool table_begin(Table *table, const Circuit *circuit, const Alphabet *inputs, GError **error)
{
    if (!machine_check_size(circuit->states, inputs->size, circuit->rows->len, circuit->file, error))
        return false;
    *table = (Table){circuit, machine_new(KIND_MEALY, circuit->states, inputs, inputs), interner_new()};
    table->machine->initial = circuit->initial;
    table->machine->names = g_strdupv(circuit->names);
    return true;
}

static Machine *table_finish(Table *table, DontCares dont_cares)
{
    Machine *machine = g_steal_pointer(&table->machine);
    g_autoptr(Interner) used = interner_new();
    g_autofree uint32_t *number = new_nones(interner_size(table->patterns));
    for (uint32_t *output = machine->output; output < machine->output + machine_slots(machine); output++) {
        if (*output != NONE && number[*output] == NONE) {
            g_autofree char *name = g_strdup(interner_name(table->patterns, *output));
            if (dont_cares == DONT_CARES_AS_ZERO)
                g_strdelimit(name, "-", '0');
            number[*output] = interner_add(used, name, strlen(name));
        }
        *output = *output == NONE ? NONE : number[*output];
    }
    alphabet_unref(machine->outputs);
    machine->outputs = interner_alphabet(used, machine->output, machine_slots(machine));
    return machine;
}

static bool check_agreement(const Circuit *circuit, const CircuitRow *a, const CircuitRow *b, GError **error)
{
    uint32_t state = MIN(a->from, b->from);
    bool overlap = cubes_meet(a->input, b->input) && (a->from == b->from || MAX(a->from, b->from) == NONE) &&
                   a->to != NONE && b->to != NONE;
    if (!overlap || (a->to == b->to && patterns_agree(a->output, b->output)))
        return true;
    g_autofree char *input = bits_format(a->input.value | b->input.value, circuit->input_bits);
    return fail_at(error, circuit->file, MAX(a->line, b->line),
                   "not deterministic: state '%s' has another %s for input '%s' in line %u",
                   state == NONE ? "*" : circuit->names[state], a->to == b->to ? "output" : "next state",
                   input, MIN(a->line, b->line));
}

bool circuit_check_overlaps(const Circuit *circuit, GError **error)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    for (uint32_t i = 0; i < circuit->rows->len; i++) {
        const CircuitRow *row = circuit_row(circuit, i);
        if (row->input.fixed == circuit_all_bits(circuit) || row->to == NONE)
            continue;
        for (uint32_t j = 0; j < open->len; j++)
            if (!check_agreement(circuit, open->pdata[j], row, error))
                return false;
        g_ptr_array_add(open, (void *)row);
    }
    return true;
}

static bool enter_transition(Table *table, const CircuitRow *row, size_t transition, GError **error)
{
    Machine *machine = table->machine;
    g_autofree char *combined = NULL;
    if (machine->next[transition] != NONE) {
        combined = g_strdup(interner_name(table->patterns, machine->output[transition]));
        if (machine->next[transition] != row->to || !patterns_agree(combined, row->output))
            for (const CircuitRow *earlier = circuit_row(table->circuit, 0); earlier < row; earlier++)
                if (!check_agreement(table->circuit, earlier, row, error))
                    return false;
        pattern_combine(combined, row->output);
    }
    machine->next[transition] = row->to;
    machine->output[transition] =
        interner_add(table->patterns, combined ?: row->output, table->circuit->output_bits);
    if (row->support != NONE && !machine->support)
        machine->support = g_new0(uint32_t, machine_transitions(machine));
    if (row->support != NONE)
        machine->support[transition] = row->support;
    return true;
}

static bool enter_input(Table *table, const CircuitRow *row, uint32_t input, GError **error)
{
    uint32_t end = row->from == NONE ? table->machine->states : row->from + 1;
    for (uint32_t state = row->from == NONE ? 0 : row->from; state < end; state++)
        if (!enter_transition(table, row, machine_transition(table->machine, state, input), error))
            return false;
    return true;
}

typedef struct {
    uint64_t vector;
    uint32_t input;
} Column;

static int compare_columns(const void *left, const void *right)
{
    const Column *a = left, *b = right;
    return (a->vector > b->vector) - (a->vector < b->vector);
}

/* Goes through the row's vectors or through the table's, whichever are fewer. */
static bool enter_row(Table *table, const CircuitRow *row, const Column *columns, size_t count,
                      GError **error)
{
    uint64_t open = circuit_all_bits(table->circuit) & ~row->input.fixed, choice = 0;
    if (__builtin_popcountll(open) + 4 > (int)g_bit_storage(count)) {
        for (const Column *column = columns; column < columns + count; column++)
            if ((column->vector & row->input.fixed) == row->input.value &&
                !enter_input(table, row, column->input, error))
                return false;
        return true;
    }
    do {
        const Column *column =
            bsearch(&(Column){row->input.value | choice, 0}, columns, count, sizeof *column, compare_columns);
        if (column && !enter_input(table, row, column->input, error))
            return false;
    } while ((choice = (choice - open) & open));
    return true;
}

Machine *circuit_tabulate(const Circuit *circuit, const Alphabet *inputs, char *const *vectors,
                          DontCares dont_cares, GError **error)
{
    g_auto(Table) table = {0};
    if (!table_begin(&table, circuit, inputs, error))
        return NULL;
    g_autofree Column *columns = g_new(Column, inputs->size + 1);
    size_t count = 0;
    for (uint32_t input = 0; input < inputs->size; input++)
        if (circuit_takes(circuit, vectors[input]))
            columns[count++] = (Column){cube_parse(vectors[input]).value, input};
    qsort(columns, count, sizeof *columns, compare_columns);
    for (uint32_t i = 0; i < circuit->rows->len; i++)
        if (circuit_row(circuit, i)->to != NONE &&
            !enter_row(&table, circuit_row(circuit, i), columns, count, error))
            return NULL;
    return table_finish(&table, dont_cares);
}

static uint32_t add_cube(Interner *names, const Circuit *circuit, Cube cube)
{
    g_autofree char *name = cube_format(cube, circuit->input_bits);
    return interner_add(names, name, circuit->input_bits);
}

Machine *circuit_expand(const Circuit *circuit, GError **error)
{
    uint64_t all = circuit_all_bits(circuit);
    double transitions = 0;
    for (uint32_t i = 0; i < circuit->rows->len; i++) {
        const CircuitRow *row = circuit_row(circuit, i);
        if (row->to != NONE)
            transitions +=
                ldexp(row->from == NONE ? circuit->states : 1, __builtin_popcountll(all & ~row->input.fixed));
    }
    if (transitions > MOST_EXPANDED_TRANSITIONS) {
        fail_at(error, circuit->file, 0,
                "its rows stand for %.0f transitions, past the limit of %d for a list of them all; KISS2, "
                "Verilog, C and pictures keep the rows as they are",
                transitions, MOST_EXPANDED_TRANSITIONS);
        return NULL;
    }
    g_autoptr(Interner) vectors = interner_new();
    for (uint32_t i = 0; i < circuit->rows->len; i++) {
        const CircuitRow *row = circuit_row(circuit, i);
        uint64_t open = all & ~row->input.fixed, choice = 0;
        if (row->to == NONE)
            continue;
        do
            add_cube(vectors, circuit, (Cube){all, row->input.value | choice});
        while ((choice = (choice - open) & open));
    }
    g_autoptr(Alphabet) inputs = interner_alphabet(vectors, NULL, 0);
    return circuit_tabulate(circuit, inputs, inputs->names, DONT_CARES_AS_ZERO, error);
}

Machine *circuit_outline(const Circuit *circuit, GError **error)
{
    g_autoptr(Interner) cubes = interner_new();
    g_autofree uint32_t *input = new_nones(circuit->rows->len);
    for (uint32_t i = 0; i < circuit->rows->len; i++)
        if (circuit_row(circuit, i)->to != NONE)
            input[i] = add_cube(cubes, circuit, circuit_row(circuit, i)->input);
    g_autoptr(Alphabet) inputs = interner_alphabet(cubes, input, circuit->rows->len);
    g_auto(Table) table = {0};
    if (!table_begin(&table, circuit, inputs, error))
        return NULL;
    for (uint32_t i = 0; i < circuit->rows->len; i++)
        if (input[i] != NONE && !enter_input(&table, circuit_row(circuit, i), input[i], error))
            return NULL;
    return table_finish(&table, DONT_CARES_KEPT);
}
