#include "formats/kiss2/read.h"

#include "base/error.h"
#include "formats/bit_codes.h"
#include "formats/kiss2/vectors.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* While the rows are entered, the machine's outputs are patterns. */
typedef struct {
    Kiss2Table *table;
    const char *file;
    const uint64_t *vectors;
    uint32_t vector_count;
    bool every_vector;
    bool overlaps;    /* some two rows cover one transition */
    uint32_t *symbol; /* by vector */
    Machine *machine;
} Builder;

static const Row *row_at(const Kiss2Table *table, uint32_t index)
{
    return &g_array_index(table->rows, Row, index);
}

/* The pattern that says what both do, or NONE if they disagree. */
static uint32_t combine_patterns(Interner *patterns, uint32_t a, uint32_t b)
{
    if (a == b)
        return a;
    g_autofree char *both = g_strdup(interner_name(patterns, a));
    const char *other = interner_name(patterns, b);
    for (size_t bit = 0; both[bit]; bit++)
        if (both[bit] == '-')
            both[bit] = other[bit];
        else if (other[bit] != '-' && other[bit] != both[bit])
            return NONE;
    return interner_add(patterns, both, strlen(both));
}

static bool rows_overlap(const Row *a, const Row *b)
{
    return cubes_meet(a->input, b->input) && (a->from == b->from || a->from == NONE || b->from == NONE) &&
           a->to != NONE && b->to != NONE;
}

static bool check_agreement(const Builder *builder, const Row *a, const Row *b, GError **error)
{
    Kiss2Table *table = builder->table;
    if (a->to == b->to && combine_patterns(table->patterns, a->pattern, b->pattern) != NONE)
        return true;
    uint32_t state = MIN(a->from, b->from);
    g_autofree char *input = bits_format(a->input.value | b->input.value, table->input_bits);
    return fail_at(error, builder->file, MAX(a->line, b->line),
                   "not deterministic: state '%s' has another %s for input '%s' in line %u",
                   state == NONE ? "*" : interner_name(table->states, state),
                   a->to == b->to ? "output" : "next state", input, MIN(a->line, b->line));
}

static bool enter_transition(Builder *builder, const Row *row, uint32_t state, uint32_t vector,
                             GError **error)
{
    Machine *machine = builder->machine;
    size_t transition = machine_transition(machine, state, builder->symbol[vector]);
    uint32_t pattern = row->pattern;
    if (machine->next[transition] != NONE) {
        builder->overlaps = true;
        pattern = combine_patterns(builder->table->patterns, machine->output[transition], pattern);
        if (pattern == NONE || machine->next[transition] != row->to)
            for (const Row *earlier = row_at(builder->table, 0); earlier < row; earlier++)
                if (rows_overlap(earlier, row) && !check_agreement(builder, earlier, row, error))
                    return false;
    }
    machine->next[transition] = row->to;
    machine->output[transition] = pattern;
    if (row->support != NONE && !machine->support)
        machine->support = g_new0(uint32_t, machine_transitions(machine));
    if (row->support != NONE)
        machine->support[transition] = row->support;
    return true;
}

static bool enter_vector(Builder *builder, const Row *row, uint32_t vector, GError **error)
{
    if (row->from != NONE)
        return enter_transition(builder, row, row->from, vector, error);
    for (uint32_t state = 0; state < builder->machine->states; state++)
        if (!enter_transition(builder, row, state, vector, error))
            return false;
    return true;
}

static int compare_vectors(const void *left, const void *right)
{
    const uint64_t *a = left, *b = right;
    return (*a > *b) - (*a < *b);
}

static bool enter_row(Builder *builder, const Row *row, GError **error)
{
    uint64_t open = builder->table->all_bits & ~row->input.fixed;
    if (builder->every_vector) {
        uint64_t choice = 0;
        do
            if (!enter_vector(builder, row, row->input.value | choice, error))
                return false;
        while ((choice = (choice - open) & open));
        return true;
    }
    if (!open) {
        const uint64_t *found = bsearch(&row->input.value, builder->vectors, builder->vector_count,
                                        sizeof *found, compare_vectors);
        return enter_vector(builder, row, found - builder->vectors, error);
    }
    for (uint32_t vector = 0; vector < builder->vector_count; vector++)
        if ((builder->vectors[vector] & row->input.fixed) == row->input.value &&
            !enter_vector(builder, row, vector, error))
            return false;
    return true;
}

/* The chosen vectors need not show every overlap of a wide circuit's rows, so those are compared directly. */
static bool check_open_rows(Builder *builder, GError **error)
{
    const Kiss2Table *table = builder->table;
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    for (uint32_t i = 0; i < table->rows->len; i++) {
        const Row *row = row_at(table, i);
        if (row->input.fixed == table->all_bits || row->to == NONE)
            continue;
        for (uint32_t j = 0; j < open->len; j++) {
            if (!rows_overlap(open->pdata[j], row))
                continue;
            builder->overlaps = true;
            if (!check_agreement(builder, open->pdata[j], row, error))
                return false;
        }
        g_ptr_array_add(open, (void *)row);
    }
    return true;
}

static Alphabet *name_inputs(const Builder *builder, GError **error)
{
    g_autoptr(Interner) names = interner_new();
    for (uint32_t vector = 0; vector < builder->vector_count; vector++) {
        g_autofree char *code = bits_format(builder->vectors[vector], builder->table->input_bits);
        const char *name = g_hash_table_lookup(builder->table->input_names, code);
        name = name ? name : code;
        builder->symbol[vector] = interner_add(names, name, strlen(name));
        if (builder->symbol[vector] != vector) {
            fail_at(error, builder->file, 0, "two input vectors are both named '%s'", name);
            return NULL;
        }
    }
    return interner_alphabet(names, builder->symbol, builder->vector_count);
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

    uint32_t patterns = interner_size(table->patterns);
    g_autofree uint32_t *symbol = g_new0(uint32_t, patterns + 1);
    g_autofree bool *used = g_new0(bool, patterns);
    for (size_t slot = 0; slot < machine_slots(machine); slot++)
        if (machine->output[slot] != NONE)
            used[machine->output[slot]] = true;
    for (uint32_t pattern = 0; pattern < patterns; pattern++)
        symbol[pattern] =
            used[pattern] ? name_output(table, interner_name(table->patterns, pattern), names) : NONE;
    symbol[patterns] = table->initial_output ? name_output(table, table->initial_output, names) : NONE;
    alphabet_unref(machine->outputs);
    machine->outputs = interner_alphabet(names, symbol, patterns + 1);
    for (size_t slot = 0; slot < machine_slots(machine); slot++)
        if (machine->output[slot] != NONE)
            machine->output[slot] = symbol[machine->output[slot]];
    return symbol[patterns];
}

/* The rows of a Moore machine or DFA give the output of the state that they enter. */
static bool move_outputs_to_states(const Builder *builder, uint32_t initial_output, GError **error)
{
    Machine *machine = builder->machine;
    if (builder->table->kind == KIND_DFA && machine->outputs->size != 2)
        return fail_at(error, builder->file, 0, "it is marked as a DFA, but has outputs other than 0 and 1");
    g_autofree uint32_t *by_transition = machine->output;
    machine->kind = builder->table->kind;
    machine->output = memset(g_new(uint32_t, machine->states), 0xff, machine->states * sizeof(uint32_t));
    machine->output[builder->table->reset] = initial_output;
    for (size_t transition = 0; transition < machine_transitions(machine); transition++) {
        uint32_t state = machine->next[transition];
        if (state == NONE || by_transition[transition] == NONE)
            continue;
        if (machine->output[state] != NONE && machine->output[state] != by_transition[transition])
            return fail_at(error, builder->file, 0, "it is marked as '%s', but state '%s' has two outputs",
                           kind_name(machine->kind), machine->names[state]);
        machine->output[state] = by_transition[transition];
    }
    return true;
}

/* Whether a wide circuit defines every vector, not just the chosen ones, by counting what its rows cover. */
static const char *wide_completeness(const Builder *builder)
{
    const Kiss2Table *table = builder->table;
    uint32_t states = builder->machine->states;
    g_autofree __uint128_t *covered = g_new0(__uint128_t, states + 1); /* the last is for '*' */
    for (const Row *row = row_at(table, 0); row < row_at(table, table->rows->len); row++)
        if (row->to != NONE)
            covered[MIN(row->from, states)] += (__uint128_t)1
                                               << __builtin_popcountll(table->all_bits & ~row->input.fixed);
    for (uint32_t state = 0; state < states; state++)
        if (covered[state] + covered[states] <= table->all_bits)
            return "no";
    return !machine_is_complete(builder->machine) ? "no" : builder->overlaps ? "unknown" : "yes";
}

/* `info` reports the circuit as its file states it, and says where the machine differs. */
static void add_notes(const Builder *builder, uint32_t written_patterns, Document *document)
{
    const Kiss2Table *table = builder->table;
    document_note(document, "input_bits: %u", table->input_bits);
    document_note(document, "output_bits: %u", table->output_bits);
    document_note(document, "transitions: %u", table->rows->len);
    if (!builder->every_vector && !g_hash_table_size(table->input_names)) {
        document_note(document, "inputs: %.0f", ldexp(1, (int)table->input_bits));
        document_note(document, "complete: %s", wide_completeness(builder));
        document_note(document, "input_vectors: %u", builder->vector_count);
        document_note(document,
                      "note: with over %d input bits, the inputs are %u vectors that fire every row",
                      KISS2_ALL_VECTORS_BITS, builder->vector_count);
    }
    bool dont_cares = false;
    for (uint32_t pattern = 0; pattern < written_patterns; pattern++) {
        const char *bits = interner_name(table->patterns, pattern);
        dont_cares |= strchr(bits, '-') && !g_hash_table_contains(table->output_names, bits);
    }
    document_note(document, "output_dont_cares: %s", dont_cares ? "yes" : "no");
    if (dont_cares) {
        document_note(document, "outputs: %u", written_patterns);
        document_note(document, "output_vectors: %u", builder->machine->outputs->size);
        document_note(document, "note: don't-care output bits count as 0");
    }
}

bool kiss2_read_machine(Kiss2Table *table, Document *document, GError **error)
{
    g_autoptr(GArray) vectors = kiss2_vectors(table, document->name, error);
    uint32_t states = interner_size(table->states), written_patterns = interner_size(table->patterns);
    if (!vectors || !check_machine_size(states, vectors->len, document->name, error))
        return false;
    g_autofree uint32_t *symbol = g_new(uint32_t, vectors->len + 1);
    Builder builder = {.table = table,
                       .file = document->name,
                       .vectors = (const uint64_t *)vectors->data,
                       .vector_count = vectors->len,
                       .every_vector = vectors->len && vectors->len - 1 == table->all_bits,
                       .symbol = symbol};
    g_autoptr(Alphabet) inputs = name_inputs(&builder, error);
    if (!inputs || (!builder.every_vector && !check_open_rows(&builder, error)))
        return false;

    Machine *machine = document->machine = builder.machine = machine_new(KIND_MEALY, states, inputs, inputs);
    machine->initial = table->initial;
    machine->names = g_new0(char *, states + 1);
    for (uint32_t state = 0; state < states; state++)
        machine->names[state] = g_strdup(interner_name(table->states, state));
    for (uint32_t i = 0; i < table->rows->len; i++)
        if (row_at(table, i)->to != NONE && !enter_row(&builder, row_at(table, i), error))
            return false;
    uint32_t initial_output = name_outputs(table, machine);
    add_notes(&builder, written_patterns, document);
    return table->kind == KIND_MEALY || move_outputs_to_states(&builder, initial_output, error);
}
