#include "formats/kiss2/write.h"

#include "formats/bit_codes.h"
#include "formats/kiss2/table.h"

#include <string.h>

typedef struct {
    const Machine *machine;
    const BitCodes *inputs, *outputs;
    const char *unknown; /* the code of an unknown output */
    bool keeps_names;
    GString *out;
} Writer;

static bool can_keep_names(const Machine *machine)
{
    g_autoptr(Interner) seen = interner_new();
    for (uint32_t state = 0; machine->names && state < machine->states; state++) {
        const char *name = machine->names[state];
        for (const char *at = name; *at; at++)
            if (!g_ascii_isgraph(*at) || *at == '#')
                return false;
        if (!*name || strchr("*-", *name) || kiss2_means_any_state(name) ||
            interner_add(seen, name, strlen(name)) != state)
            return false;
    }
    return machine->names;
}

static void append_state(const Writer *writer, uint32_t state)
{
    g_string_append_c(writer->out, ' ');
    if (writer->keeps_names) {
        g_string_append(writer->out, writer->machine->names[state]);
    } else {
        g_string_append_c(writer->out, 's');
        append_number(writer->out, state);
    }
}

static const char *output_code(const Writer *writer, uint32_t output)
{
    return output == NONE ? writer->unknown : writer->outputs->codes[output];
}

static void append_names(GString *out, const char *what, const Alphabet *alphabet, const BitCodes *codes)
{
    for (uint32_t symbol = 0; symbol < alphabet->size; symbol++) {
        g_string_append_printf(out, KISS2_ANNOTATION " %s %s ", what, codes->codes[symbol]);
        append_string_literal(out, alphabet->names[symbol]);
        g_string_append_c(out, '\n');
    }
}

static void append_annotations(const Writer *writer, bool has_unknown)
{
    const Machine *machine = writer->machine;
    if (machine->kind != KIND_MEALY)
        g_string_append_printf(
            writer->out,
            "# A row has the output of the state that it enters. The first state's is:\n" KISS2_ANNOTATION
            " %s %s\n",
            kind_name(machine->kind), output_code(writer, machine_initial_output(machine)));
    /* Where some vectors are not inputs, the list says which are. */
    if (!alphabet_has_patterns(machine->inputs) && (writer->inputs->renamed || writer->inputs->width >= 32 ||
                                                    machine->inputs->size != 1U << writer->inputs->width))
        append_names(writer->out, "input", machine->inputs, writer->inputs);
    if (writer->outputs->renamed)
        append_names(writer->out, "output", machine->outputs, writer->outputs);
    if (has_unknown)
        g_string_append_printf(writer->out, KISS2_ANNOTATION " output %s unknown\n", writer->unknown);
}

static void append_row(const Writer *writer, uint32_t state, uint32_t input)
{
    const Machine *machine = writer->machine;
    GString *out = writer->out;
    size_t transition = machine_transition(machine, state, input);
    if (machine->support) {
        append_number(g_string_append(out, KISS2_ANNOTATION " support "), machine->support[transition]);
        g_string_append_c(out, '\n');
    }
    g_string_append(out, writer->inputs->codes[input]);
    append_state(writer, state);
    append_state(writer, machine->next[transition]);
    g_string_append_c(out, ' ');
    g_string_append(out, output_code(writer, machine_step_output(machine, transition)));
    g_string_append_c(out, '\n');
}

static void append_header(GString *out, uint32_t input_bits, uint32_t output_bits, size_t rows,
                          uint32_t states)
{
    g_string_append_printf(out, ".i %u\n.o %u\n.p %zu\n.s %u\n.r", input_bits, output_bits, rows, states);
}

void kiss2_write_circuit(const Circuit *circuit, GString *out)
{
    append_header(out, circuit->input_bits, circuit->output_bits, circuit->rows->len, circuit->states);
    g_string_append_printf(out, " %s\n", circuit->names[circuit->initial]);
    for (uint32_t i = 0; i < circuit->rows->len; i++) {
        const CircuitRow *row = circuit_row(circuit, i);
        g_autofree char *input = cube_format(row->input, circuit->input_bits);
        g_string_append_printf(out, "%s %s %s %s\n", input,
                               row->from == NONE ? "*" : circuit->names[row->from],
                               row->to == NONE ? "*" : circuit->names[row->to], row->output);
    }
    g_string_append(out, ".e\n");
}

void kiss2_write(const Machine *machine, GString *out)
{
    g_autoptr(BitCodes) inputs = bit_codes_new(machine->inputs, CIRCUIT_MAX_INPUT_BITS);
    g_autoptr(BitCodes) outputs = bit_codes_new(machine->outputs, UINT32_MAX);
    g_autofree char *unknown = g_strnfill(outputs->width, '-'), *any_input = g_strnfill(inputs->width, '-');
    Writer writer = {machine, inputs, outputs, unknown, can_keep_names(machine), out};

    /* A state exists only by standing in a row, so one without transitions gets a row that says nothing. */
    g_autofree bool *in_a_row = g_new0(bool, machine->states);
    size_t rows = 0, empty_rows = 0;
    bool has_unknown = machine->kind != KIND_MEALY && machine_initial_output(machine) == NONE;
    for (size_t transition = 0; transition < machine_transitions(machine); transition++)
        if (machine->next[transition] != NONE) {
            in_a_row[transition / machine->inputs->size] = in_a_row[machine->next[transition]] = true;
            has_unknown |= machine_step_output(machine, transition) == NONE;
            rows++;
        }
    for (uint32_t state = 0; state < machine->states; state++)
        empty_rows += !in_a_row[state];

    append_annotations(&writer, has_unknown || empty_rows);
    append_header(out, inputs->width, outputs->width, rows + empty_rows, machine->states);
    append_state(&writer, machine->initial);
    g_string_append_c(out, '\n');
    for (uint32_t state = 0; state < machine->states; state++) {
        for (uint32_t input = 0; input < machine->inputs->size; input++)
            if (machine->next[machine_transition(machine, state, input)] != NONE)
                append_row(&writer, state, input);
        if (!in_a_row[state]) {
            g_string_append(out, any_input);
            append_state(&writer, state);
            g_string_append_printf(out, " * %s\n", unknown);
        }
    }
    g_string_append(out, ".e\n");
}
