#include "automata/circuit.h"
#include "formats/bit_codes.h"
#include "formats/format.h"

static const char usage[] =
    "/* A finite state machine. Compile this file by itself, or include it in one other.\n"
    " *\n"
    " *     long state = MACHINE_INITIAL;\n"
    " *     long output = machine_step(&state, machine_input(\"NAME\"));\n"
    " *     if (output != MACHINE_NONE)\n"
    " *         puts(machine_outputs[output]);\n"
    " *\n"
    " * An unknown input or an undefined transition makes the state MACHINE_NONE, and so every later "
    "output.\n"
    " * With -DMACHINE_MAIN this is a program that answers each line of its input. */\n"
    "#include <stdint.h>\n"
    "#include <string.h>\n\n";

static const char find_input[] = "long machine_input(const char *name);\n"
                                 "long machine_step(long *state, long input);\n\n"
                                 "long machine_input(const char *name)\n"
                                 "{\n";

static const char mask_input[] = "    /* A '-' in the inputs marks a bit that does not matter. */\n"
                                 "    char masked[MACHINE_INPUT_LENGTH + 1] = {0};\n"
                                 "    if (strlen(name) != MACHINE_INPUT_LENGTH)\n"
                                 "        return MACHINE_NONE;\n"
                                 "    for (int i = 0; name[i]; i++)\n"
                                 "        masked[i] = machine_inputs[0][i] == '-' ? '-' : name[i];\n"
                                 "    name = masked;\n";

static const char search_input[] = "    long low = 0, high = MACHINE_INPUTS;\n"
                                   "    while (low < high) {\n"
                                   "        long middle = low + (high - low) / 2;\n"
                                   "        int order = strcmp(name, machine_inputs[middle]);\n"
                                   "        if (order == 0)\n"
                                   "            return middle;\n"
                                   "        if (order < 0)\n"
                                   "            high = middle;\n"
                                   "        else\n"
                                   "            low = middle + 1;\n"
                                   "    }\n"
                                   "    return MACHINE_NONE;\n"
                                   "}\n\n";

static const char step_start[] =
    "long machine_step(long *state, long input)\n"
    "{\n"
    "    long from = *state;\n"
    "    int valid = from != MACHINE_NONE && input >= 0 && input < MACHINE_INPUTS;\n"
    "    *state = valid ? machine_next[from][input] : MACHINE_NONE;\n"
    "    return *state == MACHINE_NONE ? MACHINE_NONE : machine_output";

static const char circuit_usage[] =
    "/* A circuit. Compile this file by itself, or include it in one other.\n"
    " *\n"
    " *     long state = MACHINE_INITIAL;\n"
    " *     char output[MACHINE_OUTPUT_BITS + 1];\n"
    " *     if (machine_step_bits(&state, \"0110...\", output))\n"
    " *         puts(output);\n"
    " *\n"
    " * An input that no row covers makes the state MACHINE_NONE, and this and every later step return 0.\n"
    " * With -DMACHINE_MAIN this is a program that answers each line of its input. */\n"
    "#include <stdint.h>\n"
    "#include <string.h>\n\n";

static const char circuit_step_code[] =
    "int machine_step_bits(long *state, const char *input, char *output);\n\n"
    "int machine_step_bits(long *state, const char *input, char *output)\n"
    "{\n"
    "    long from = *state;\n"
    "    *state = MACHINE_NONE;\n"
    "    if (from == MACHINE_NONE || strspn(input, \"01\") != MACHINE_INPUT_BITS || "
    "input[MACHINE_INPUT_BITS])\n"
    "        return 0;\n"
    "    memset(output, '0', MACHINE_OUTPUT_BITS);\n"
    "    output[MACHINE_OUTPUT_BITS] = '\\0';\n"
    "    for (const struct machine_row *row = machine_rows + machine_first_row[from]; row->input; row++) {\n"
    "        int bit = 0;\n"
    "        while (input[bit] && (row->input[bit] == '-' || row->input[bit] == input[bit]))\n"
    "            bit++;\n"
    "        if (input[bit])\n"
    "            continue;\n"
    "        *state = row->next;\n"
    "        for (bit = 0; bit < MACHINE_OUTPUT_BITS; bit++)\n"
    "            if (row->output[bit] == '1')\n"
    "                output[bit] = '1';\n"
    "    }\n"
    "    return *state != MACHINE_NONE;\n"
    "}\n\n";

/* `answer` is the statements that print the answer to `line`. */
static void append_main(GString *out, const char *answer)
{
    g_string_append_printf(out,
                           "#ifdef MACHINE_MAIN\n"
                           "#include <stdio.h>\n\n"
                           "int main(void)\n"
                           "{\n"
                           "    static char line[65536];\n"
                           "    long state = MACHINE_INITIAL;\n"
                           "    while (fgets(line, sizeof line, stdin)) {\n"
                           "        line[strcspn(line, \"\\r\\n\")] = '\\0';\n"
                           "%s"
                           "    }\n"
                           "    return 0;\n"
                           "}\n"
                           "#endif\n",
                           answer);
}

static void append_names(GString *out, const char *array, const Alphabet *alphabet)
{
    g_string_append_printf(out, "const char *const %s[] = {\n", array);
    for (uint32_t symbol = 0; symbol < alphabet->size; symbol++) {
        append_string_literal(g_string_append(out, "    "), alphabet->names[symbol]);
        g_string_append(out, ",\n");
    }
    g_string_append(out, "    NULL,\n};\n\n");
}

static void append_entry(GString *out, uint32_t value)
{
    if (value == NONE)
        g_string_append(out, "-1");
    else
        append_number(out, value);
}

/* With `columns` NONE the table has one dimension. Its values are below `bound`. */
static void append_table(GString *out, const char *array, const uint32_t *values, uint32_t rows,
                         uint32_t columns, uint32_t bound)
{
    int bits = bound <= INT8_MAX ? 8 : bound <= INT16_MAX ? 16 : 32;
    g_string_append_printf(out, "const int%d_t %s[MACHINE_STATES]%s = {\n", bits, array,
                           columns == NONE ? ""
                           : columns       ? "[MACHINE_INPUTS]"
                                           : "[1]");
    for (uint32_t row = 0; row < rows; row++) {
        if (columns == NONE) {
            append_entry(g_string_append(out, "    "), values[row]);
            g_string_append(out, ",\n");
            continue;
        }
        append_entry(g_string_append(out, "    {"), columns ? *values++ : NONE);
        for (uint32_t column = 1; column < columns; column++)
            append_entry(g_string_append(out, ", "), *values++);
        g_string_append(out, "},\n");
    }
    g_string_append(out, "};\n\n");
}

static void append_machine(GString *out, const Machine *machine)
{
    bool mealy = machine->kind == KIND_MEALY;
    g_string_append(out, usage);
    g_string_append_printf(out,
                           "enum { MACHINE_STATES = %u, MACHINE_INPUTS = %u, MACHINE_INITIAL = %u, "
                           "MACHINE_NONE = -1 };\n\n",
                           machine->states, machine->inputs->size, machine->initial);
    append_names(out, "machine_inputs", machine->inputs);
    append_names(out, "machine_outputs", machine->outputs);
    append_table(out, "machine_next", machine->next, machine->states, machine->inputs->size, machine->states);
    if (machine->kind == KIND_DFA)
        g_string_append(out, "/* 1 where a state accepts. */\n");
    append_table(out, "machine_output", machine->output, machine->states,
                 mealy ? machine->inputs->size : NONE, machine->outputs->size);
    g_string_append(out, find_input);
    if (alphabet_has_patterns(machine->inputs))
        g_string_append_printf(out, "    enum { MACHINE_INPUT_LENGTH = %zu };\n%s",
                               strlen(machine->inputs->names[0]), mask_input);
    g_string_append(out, search_input);
    g_string_append(out, step_start);
    g_string_append(out, mealy ? "[from][input]" : "[*state]");
    g_string_append(out, ";\n}\n\n");
    append_main(out, "        long output = machine_step(&state, machine_input(line));\n"
                     "        puts(output == MACHINE_NONE ? \"?\" : machine_outputs[output]);\n");
}

static void append_circuit(GString *out, const Circuit *circuit)
{
    g_string_append(out, circuit_usage);
    g_string_append_printf(out,
                           "enum { MACHINE_STATES = %u, MACHINE_INITIAL = %u, MACHINE_NONE = -1 };\n"
                           "enum { MACHINE_INPUT_BITS = %u, MACHINE_OUTPUT_BITS = %u };\n\n"
                           "/* Each state's rows end with an empty one. */\n"
                           "const struct machine_row { const char *input; long next; const char *output; } "
                           "machine_rows[] = {\n",
                           circuit->states, circuit->initial, circuit->input_bits, circuit->output_bits);
    g_autofree uint32_t *first = g_new0(uint32_t, circuit->states + 1);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (uint32_t state = 0; state < circuit->states; state++) {
        circuit_rows_of(circuit, state, rows);
        first[state + 1] = first[state] + rows->len + 1;
        for (uint32_t i = 0; i < rows->len; i++) {
            const CircuitRow *row = rows->pdata[i];
            g_autofree char *input = cube_format(row->input, circuit->input_bits);
            g_string_append_printf(out, "    {\"%s\", %u, \"%s\"},\n", input, row->to, row->output);
        }
        g_string_append(out, "    {NULL, 0, NULL},\n");
    }
    g_string_append(out, "};\n\n");
    append_table(out, "machine_first_row", first, circuit->states, NONE, first[circuit->states]);
    g_string_append(out, circuit_step_code);
    append_main(out, "        char output[MACHINE_OUTPUT_BITS + 1];\n"
                     "        puts(machine_step_bits(&state, line, output) ? output : \"?\");\n");
}

static bool write_c(const Document *document, GString *out, GError **error)
{
    if (!check_holds_machine(document, "C source", error))
        return false;
    if (circuit_is_wide(document->circuit))
        append_circuit(out, document->circuit);
    else
        append_machine(out, document->machine);
    return true;
}

const Format c_format = {.name = "c", .extensions = "c h", .write = write_c};
