#include "formats/kiss2/read.h"

#include "automata/circuit_table.h"
#include "base/error.h"
#include "formats/kiss2/vectors.h"

#include <math.h>
#include <string.h>

/* Inputs are called by their bits, unless the file names them. */
static Machine *tabulate(const Kiss2Table *table, const GArray *vectors, GError **error)
{
    g_autoptr(Interner) names = interner_new();
    for (uint32_t i = 0; i < vectors->len; i++) {
        g_autofree char *code = bits_format(g_array_index(vectors, uint64_t, i), table->circuit->input_bits);
        const char *name = g_hash_table_lookup(table->input_names, code) ?: code;
        if (interner_add(names, name, strlen(name)) != i) {
            fail_at(error, table->circuit->file, 0, "two input vectors are both named '%s'", name);
            return NULL;
        }
    }
    g_autoptr(Alphabet) inputs = interner_alphabet(names, NULL, 0);
    g_auto(GStrv) codes = g_new0(char *, vectors->len + 1);
    for (uint32_t i = 0; i < vectors->len; i++)
        codes[alphabet_find(inputs, interner_name(names, i))] =
            bits_format(g_array_index(vectors, uint64_t, i), table->circuit->input_bits);
    return circuit_tabulate(table->circuit, inputs, codes, DONT_CARES_KEPT, error);
}

static uint32_t name_output(const Kiss2Table *table, const char *pattern, Interner *names)
{
    g_autofree char *code = g_strdelimit(g_strdup(pattern), "-", '0');
    void *name;
    if (!g_hash_table_lookup_extended(table->output_names, pattern, NULL, &name) &&
        !g_hash_table_lookup_extended(table->output_names, code, NULL, &name))
        name = code;
    return name ? interner_add(names, name, strlen(name)) : NONE;
}

/* Turns the machine's patterns into symbols. Returns the initial output. */
static uint32_t name_outputs(const Kiss2Table *table, Machine *machine)
{
    g_autoptr(Interner) names = interner_new();
    if (table->kind == KIND_DFA) {
        interner_add(names, "0", 1);
        interner_add(names, "1", 1);
    }
    g_autoptr(GList) listed = g_hash_table_get_keys(table->output_names);
    for (const GList *code = listed; code; code = code->next)
        name_output(table, code->data, names);

    g_autoptr(Alphabet) patterns = machine->outputs;
    g_autofree uint32_t *symbol = new_nones(patterns->size + 1);
    for (uint32_t pattern = 0; pattern < patterns->size; pattern++)
        symbol[pattern] = name_output(table, patterns->names[pattern], names);
    if (table->initial_output)
        symbol[patterns->size] = name_output(table, table->initial_output, names);
    machine->outputs = interner_alphabet(names, symbol, patterns->size + 1);
    for (size_t slot = 0; slot < machine_slots(machine); slot++)
        if (machine->output[slot] != NONE)
            machine->output[slot] = symbol[machine->output[slot]];
    return symbol[patterns->size];
}

/* The rows of a Moore machine or DFA give the output of the state that they enter. */
static bool move_outputs_to_states(const Kiss2Table *table, Machine *machine, uint32_t initial_output,
                                   GError **error)
{
    const char *file = table->circuit->file;
    if (table->kind == KIND_DFA && machine->outputs->size != 2)
        return fail_at(error, file, 0, "it is marked as a DFA, but has outputs other than 0 and 1");
    g_autofree uint32_t *by_transition = machine->output;
    machine->kind = table->kind;
    machine->output = new_nones(machine->states);
    machine->output[table->reset] = initial_output;
    for (size_t transition = 0; transition < machine_transitions(machine); transition++) {
        uint32_t state = machine->next[transition];
        if (state == NONE || by_transition[transition] == NONE)
            continue;
        if (machine->output[state] != NONE && machine->output[state] != by_transition[transition])
            return fail_at(error, file, 0, "it is marked as '%s', but state '%s' has two outputs",
                           kind_name(machine->kind), machine->names[state]);
        machine->output[state] = by_transition[transition];
    }
    return true;
}

/* What the rows hold that a machine's table may not. */
typedef struct {
    uint32_t patterns;
    bool dont_cares, open_inputs;
} Survey;

static Survey survey_rows(const Kiss2Table *table)
{
    Survey survey = {0};
    g_autoptr(GHashTable) patterns = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < table->circuit->rows->len; i++) {
        const CircuitRow *row = circuit_row(table->circuit, i);
        survey.patterns += g_hash_table_add(patterns, (void *)row->output);
        survey.dont_cares |=
            strchr(row->output, '-') && !g_hash_table_contains(table->output_names, row->output);
        survey.open_inputs |= row->to != NONE && row->input.fixed != circuit_all_bits(table->circuit);
    }
    return survey;
}

/* `info` reports the circuit as its file states it, and says where the machine differs. */
static void add_notes(const Kiss2Table *table, Survey survey, Document *document)
{
    const Circuit *circuit = table->circuit;
    uint32_t input_bits = table->no_inputs ? 0 : circuit->input_bits;
    document_note(document, "input_bits: %u", input_bits);
    document_note(document, "output_bits: %u", table->no_outputs ? 0 : circuit->output_bits);
    document_note(document, "transitions: %u", circuit->rows->len);
    if (table->no_inputs || (circuit_is_wide(circuit) && !g_hash_table_size(table->input_names))) {
        document_note(document, "inputs: %.0f", ldexp(1, (int)input_bits));
        document_note(document, "input_vectors: %u", document->machine->inputs->size);
        if (!survey.open_inputs && document->machine->inputs->size <= circuit_all_bits(circuit))
            document_note(document, "complete: no");
    }
    if (table->no_inputs)
        document_note(document, "note: the circuit has no inputs, so it gets one bit that it ignores");
    if (table->no_outputs)
        document_note(document, "note: the circuit has no outputs, so it gets one bit that is always 0");
    document_note(document, "output_dont_cares: %s", survey.dont_cares ? "yes" : "no");
    if (survey.dont_cares) {
        document_note(document, "outputs: %u", survey.patterns);
        document_note(document, "output_vectors: %u", document->machine->outputs->size);
        document_note(document,
                      "note: don't-care output bits match anything, and are 0 where a value is needed");
    }
}

bool kiss2_read_machine(Kiss2Table *table, Document *document, GError **error)
{
    Survey survey = survey_rows(table);
    bool lists_inputs = g_hash_table_size(table->input_names);
    bool annotated = lists_inputs || g_hash_table_size(table->output_names) || table->kind != KIND_MEALY;
    bool wide = circuit_is_wide(table->circuit);
    if (wide && survey.open_inputs && annotated)
        return fail_at(error, document->name, 0,
                       "above %d input bits, rows with '-' in the inputs cannot go with '" KISS2_ANNOTATION
                       "' comments; remove those",
                       CIRCUIT_NARROW_BITS);
    g_autoptr(GArray) vectors = kiss2_vectors(table, error);
    if (!vectors || (wide && !circuit_check_overlaps(table->circuit, error)))
        return false;
    document->machine = tabulate(table, vectors, error);
    if (!document->machine)
        return false;
    uint32_t initial_output = name_outputs(table, document->machine);
    add_notes(table, survey, document);
    if (!annotated && (survey.dont_cares || (wide && survey.open_inputs)))
        document->circuit = g_steal_pointer(&table->circuit);
    return table->kind == KIND_MEALY ||
           move_outputs_to_states(table, document->machine, initial_output, error);
}
