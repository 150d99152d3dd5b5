#include "automata/circuit.h"
#include "formats/bit_codes.h"
#include "formats/format.h"
#include "formats/verilog_wires.h"

typedef struct {
    const Machine *machine;
    const BitCodes *inputs, *outputs;
    uint32_t state_bits;
    GString *out;
} Writer;

static void append_mapping(GString *out, const char *port, const Alphabet *alphabet, const BitCodes *codes)
{
    for (uint32_t symbol = 0; codes->renamed && symbol < alphabet->size; symbol++) {
        g_string_append_printf(out, "// %s = %u'b%s: ", port, codes->width, codes->codes[symbol]);
        append_string_literal(out, alphabet->names[symbol]);
        g_string_append_c(out, '\n');
    }
}

static void append_explanation(GString *out, Kind kind)
{
    g_string_append(out, "// Takes one step on each rising edge of clk; reset is synchronous.\n");
    g_string_append(out, kind == KIND_MEALY   ? "// out answers the present input, before that edge.\n"
                         : kind == KIND_MOORE ? "// out is the output of the present state.\n"
                                              : "// out is 1 while the present state accepts.\n");
    g_string_append(
        out,
        "// known is 0 where the machine has no answer, and from an undefined transition until reset.\n");
}

/* Up to the cases of the states. Undefined transitions lead to `last_state`. */
static void append_opening(GString *out, const char *module, uint32_t input_bits, uint32_t output_bits,
                           uint32_t initial, uint32_t last_state)
{
    uint32_t state_bits = g_bit_storage(last_state);
    g_string_append_printf(out, "module %s (\n", module);
    g_string_append_printf(out,
                           "    input wire clk,\n"
                           "    input wire reset,\n"
                           "    input wire [%u:0] in,\n"
                           "    output reg [%u:0] out,\n"
                           "    output reg known\n"
                           ");\n"
                           "    reg [%u:0] state, next;\n\n"
                           "    always @(posedge clk)\n"
                           "        state <= reset ? %u'd%u : next;\n\n"
                           "    always @* begin\n"
                           "        next = %u'd%u;\n"
                           "        out = %u'b0;\n"
                           "        known = 1'b0;\n"
                           "        case (state)\n",
                           input_bits - 1, output_bits - 1, state_bits - 1, state_bits, initial, state_bits,
                           last_state, output_bits);
}

static void append_constant(GString *out, uint32_t width, const char *base)
{
    append_number(out, width);
    g_string_append(out, base);
}

static void append_output(const Writer *writer, uint32_t output)
{
    if (output == NONE)
        return;
    append_constant(g_string_append(writer->out, " out = "), writer->outputs->width, "'b");
    g_string_append(writer->out, writer->outputs->codes[output]);
    g_string_append(writer->out, "; known = 1'b1;");
}

static void append_transition(const Writer *writer, uint32_t state, uint32_t input)
{
    const Machine *machine = writer->machine;
    GString *out = writer->out;
    size_t transition = machine_transition(machine, state, input);
    if (machine->next[transition] == NONE)
        return;
    append_constant(g_string_append(out, "            "), writer->inputs->width, "'b");
    g_string_append(out, writer->inputs->codes[input]);
    append_constant(g_string_append(out, ": begin next = "), writer->state_bits, "'d");
    append_number(out, machine->next[transition]);
    g_string_append_c(out, ';');
    if (machine->kind == KIND_MEALY)
        append_output(writer, machine->output[transition]);
    g_string_append(out, " end\n");
}

static void append_state(const Writer *writer, uint32_t state)
{
    const Machine *machine = writer->machine;
    GString *out = writer->out;
    append_constant(g_string_append(out, "        "), writer->state_bits, "'d");
    append_number(out, state);
    g_string_append(out, ": begin");
    if (machine->kind != KIND_MEALY)
        append_output(writer, machine->output[state]);
    if (machine->names)
        append_string_literal(g_string_append(out, " // "), machine->names[state]);
    g_string_append(out, "\n            case (in)\n");
    for (uint32_t input = 0; input < machine->inputs->size; input++)
        append_transition(writer, state, input);
    g_string_append(out, "            default: ;\n            endcase\n        end\n");
}

static void append_machine(GString *out, const Machine *machine, const char *module)
{
    g_autoptr(BitCodes) inputs = bit_codes_new(machine->inputs, UINT32_MAX);
    g_autoptr(BitCodes) outputs = bit_codes_new(machine->outputs, UINT32_MAX);
    /* One more state, without outputs, is where undefined transitions lead. */
    bool total =
        machine_is_complete(machine) && inputs->width < 32 && machine->inputs->size == 1U << inputs->width;
    uint32_t last_state = total ? machine->states - 1 : machine->states;
    Writer writer = {machine, inputs, outputs, g_bit_storage(last_state), out};

    append_mapping(out, "in", machine->inputs, inputs);
    append_mapping(out, "out", machine->outputs, outputs);
    append_opening(out, module, inputs->width, outputs->width, machine->initial, last_state);
    for (uint32_t state = 0; state < machine->states; state++)
        append_state(&writer, state);
}

/* Rows may overlap, so each is a test of its own and adds its output bits. */
static void append_row(GString *out, const Circuit *circuit, const CircuitRow *row)
{
    uint32_t bits = circuit->input_bits;
    g_autofree char *fixed = bits_format(row->input.fixed, bits),
                    *value = bits_format(row->input.value, bits);
    g_autofree char *ones = g_strdelimit(g_strdup(row->output), "-", '0');
    g_string_append_printf(out,
                           "            if ((in & %u'b%s) == %u'b%s) begin next = %u'd%u; out = out | "
                           "%u'b%s; known = 1'b1; end\n",
                           bits, fixed, bits, value, (uint32_t)g_bit_storage(circuit->states), row->to,
                           circuit->output_bits, ones);
}

static void append_circuit(GString *out, const Circuit *circuit, const char *module)
{
    append_opening(out, module, circuit->input_bits, circuit->output_bits, circuit->initial, circuit->states);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (uint32_t state = 0; state < circuit->states; state++) {
        g_string_append_printf(out, "        %u'd%u: begin // ", (uint32_t)g_bit_storage(circuit->states),
                               state);
        append_string_literal(out, circuit->names[state]);
        g_string_append_c(out, '\n');
        circuit_rows_of(circuit, state, rows);
        for (uint32_t i = 0; i < rows->len; i++)
            append_row(out, circuit, rows->pdata[i]);
        g_string_append(out, "        end\n");
    }
}

static bool write_verilog(const Document *document, GString *out, GError **error)
{
    if (!check_holds_machine(document, "Verilog", error))
        return false;
    g_autofree char *module = verilog_identifier(document->module ?: "machine");
    if (document->machine->inputs->signals && document->machine->outputs->signals) {
        verilog_write_with_wires(document->machine, module, out);
        return true;
    }
    append_explanation(out, document->machine->kind);
    if (circuit_is_wide(document->circuit))
        append_circuit(out, document->circuit, module);
    else
        append_machine(out, document->machine, module);
    g_string_append(out, "        default: ;\n        endcase\n    end\nendmodule\n");
    return true;
}

const Format verilog_format = {.name = "verilog", .extensions = "v sv", .write = write_verilog};
