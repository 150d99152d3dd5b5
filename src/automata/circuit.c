#include "automata/circuit.h"

#include "automata/interner.h"

#include <string.h>

Cube cube_parse(const char *bits)
{
    Cube cube = {0};
    for (; *bits; bits++)
        cube = (Cube){cube.fixed << 1 | (*bits != '-'), cube.value << 1 | (*bits == '1')};
    return cube;
}

char *cube_format(Cube cube, uint32_t width)
{
    char *bits = g_malloc0(width + 1);
    for (; width--; cube.fixed >>= 1, cube.value >>= 1)
        bits[width] = "-01"[(cube.fixed & 1) * (1 + (cube.value & 1))];
    return bits;
}

char *bits_format(uint64_t value, uint32_t width)
{
    return cube_format((Cube){UINT64_MAX, value}, width);
}

static bool bits_agree(char a, char b)
{
    return a == b || (a == '-' && (b == '0' || b == '1')) || (b == '-' && (a == '0' || a == '1'));
}

bool patterns_agree(const char *a, const char *b)
{
    while (*a && bits_agree(*a, *b)) {
        a++;
        b++;
    }
    return !*a && !*b;
}

void pattern_combine(char *pattern, const char *other)
{
    for (; *pattern; pattern++, other++)
        if (*pattern == '-')
            *pattern = *other;
}

Circuit *circuit_new(const char *file)
{
    Circuit *circuit = g_new(Circuit, 1);
    *circuit = (Circuit){.rows = g_array_new(false, false, sizeof(CircuitRow)),
                         .patterns = g_string_chunk_new(1024),
                         .file = g_strdup(file)};
    return circuit;
}

void circuit_free(Circuit *circuit)
{
    if (!circuit)
        return;
    g_strfreev(circuit->names);
    g_array_unref(circuit->rows);
    g_string_chunk_free(circuit->patterns);
    g_free(circuit->file);
    g_free(circuit);
}

void circuit_add_row(Circuit *circuit, CircuitRow row)
{
    row.output = g_string_chunk_insert_const(circuit->patterns, row.output);
    g_array_append_val(circuit->rows, row);
}

static int compare_rows(const void *left, const void *right)
{
    const CircuitRow *a = left, *b = right;
    return (a->from > b->from) - (a->from < b->from);
}

void circuit_sort(Circuit *circuit)
{
    g_array_sort(circuit->rows, compare_rows);
}

bool circuit_takes(const Circuit *circuit, const char *input)
{
    return strspn(input, "01") == circuit->input_bits && !input[circuit->input_bits];
}

static void add_rows_from(const Circuit *circuit, uint32_t from, Cube within, GPtrArray *rows)
{
    uint32_t first = 0;
    for (uint32_t end = circuit->rows->len; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (circuit_row(circuit, middle)->from < from)
            first = middle + 1;
        else
            end = middle;
    }
    for (uint32_t i = first; i < circuit->rows->len && circuit_row(circuit, i)->from == from; i++)
        if (circuit_row(circuit, i)->to != NONE && cubes_meet(circuit_row(circuit, i)->input, within))
            g_ptr_array_add(rows, (void *)circuit_row(circuit, i));
}

static void find_rows(const Circuit *circuit, uint32_t state, Cube within, GPtrArray *rows)
{
    g_ptr_array_set_size(rows, 0);
    add_rows_from(circuit, state, within, rows);
    add_rows_from(circuit, NONE, within, rows);
}

void circuit_rows_of(const Circuit *circuit, uint32_t state, GPtrArray *rows)
{
    find_rows(circuit, state, (Cube){0}, rows);
}

uint32_t circuit_step(const Circuit *circuit, uint32_t state, const char *input, GString *output)
{
    if (state == NONE || !circuit_takes(circuit, input))
        return NONE;
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    find_rows(circuit, state, cube_parse(input), rows);
    if (!rows->len)
        return NONE;
    const CircuitRow **firing = (const CircuitRow **)rows->pdata;
    g_string_assign(output, firing[0]->output);
    for (uint32_t i = 1; i < rows->len; i++)
        pattern_combine(output->str, firing[i]->output);
    return firing[0]->to;
}

Sample *circuit_predict(const Circuit *circuit, const Sample *sample)
{
    Sample *predicted = sample_new(KIND_MEALY, sample->inputs, NULL);
    g_autoptr(Interner) outputs = interner_new();
    g_autoptr(GString) output = g_string_new(NULL);
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++) {
        uint32_t state = circuit->initial;
        sample_add_sequence(predicted, NONE, sample->line[sequence]);
        for (uint32_t step = sample->start[sequence]; step < sample->start[sequence + 1]; step++) {
            state = circuit_step(circuit, state, sample->inputs->names[sample->input[step]], output);
            g_strdelimit(output->str, "-", '0');
            sample_add_step(predicted, sample->input[step],
                            state == NONE ? NONE : interner_add(outputs, output->str, output->len));
        }
    }
    predicted->outputs = interner_alphabet(outputs, predicted->output, predicted->steps);
    return predicted;
}

Circuit *circuit_from_machine(const Machine *machine, uint32_t input_bits, const char *file)
{
    g_autoptr(Machine) reachable = machine_reachable(machine);
    g_autoptr(Circuit) circuit = circuit_new(file);
    circuit->input_bits = input_bits;
    circuit->states = reachable->states;
    for (size_t transition = 0; transition < machine_transitions(reachable); transition++) {
        if (reachable->next[transition] == NONE)
            continue;
        const char *input = machine->inputs->names[transition % machine->inputs->size];
        if (!circuit_takes(circuit, input))
            return NULL;
        uint32_t output = machine_step_output(reachable, transition);
        circuit_add_row(circuit,
                        (CircuitRow){cube_parse(input), transition / machine->inputs->size,
                                     reachable->next[transition],
                                     output == NONE ? "?" : machine->outputs->names[output], NONE, 0});
    }
    return g_steal_pointer(&circuit);
}
