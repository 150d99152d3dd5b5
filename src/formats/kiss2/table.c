#include "formats/kiss2/table.h"

#include "base/error.h"
#include "base/number.h"
#include "formats/field.h"

typedef struct {
    Kiss2Table *table;
    Interner *states;
    const char *file;
    uint32_t line;
    uint32_t support; /* for the next row */
    const char *reset;
    uint32_t reset_line;
    bool begun, ended;
} Parser;

void kiss2_table_free(Kiss2Table *table)
{
    if (!table)
        return;
    circuit_free(table->circuit);
    g_hash_table_unref(table->input_names);
    g_hash_table_unref(table->output_names);
    g_free(table->initial_output);
    g_free(table);
}

static bool is_blank(char character)
{
    return character == ' ' || character == '\t';
}

/* Cuts the next field off `*rest`. It is empty at the line's end or a comment. */
static inline Field take_field(char **rest)
{
    char *start = *rest;
    while (is_blank(*start))
        start++;
    char *end = start;
    while (*end && *end != '#' && !is_blank(*end))
        end++;
    *rest = end + is_blank(*end);
    *end = '\0';
    return (Field){start, end - start};
}

static bool read_number(const Parser *parser, const char *text, int64_t minimum, int64_t maximum,
                        const char *what, uint32_t *number, GError **error)
{
    int64_t value;
    if (!number_parse_integer(text, minimum, maximum, &value, error)) {
        g_prefix_error(error, "%s:%u: %s: ", parser->file, parser->line, what);
        return false;
    }
    *number = value;
    return true;
}

static bool read_symbol_name(const Parser *parser, GHashTable *names, const char *code, char *rest,
                             GError **error)
{
    size_t length = strlen(g_strstrip(rest));
    if (names == parser->table->output_names && strcmp(rest, "unknown") == 0) {
        g_hash_table_insert(names, g_strdup(code), NULL);
        return true;
    }
    size_t backslashes = 0;
    while (backslashes + 2 < length && rest[length - 2 - backslashes] == '\\')
        backslashes++;
    if (length < 2 || rest[0] != '"' || rest[length - 1] != '"' || backslashes % 2)
        return fail_at(error, parser->file, parser->line, "expected a code and a name in double quotes");
    rest[length - 1] = '\0';
    g_autofree char *name = g_strcompress(rest + 1);
    g_hash_table_insert(names, g_strdup(code), g_utf8_make_valid(name, -1));
    return true;
}

static bool read_annotation(Parser *parser, char *rest, GError **error)
{
    Kiss2Table *table = parser->table;
    const char *key = take_field(&rest).bytes, *value = take_field(&rest).bytes;
    if (strcmp(key, "support") == 0)
        return read_number(parser, value, 0, NONE - 1, "support", &parser->support, error);
    if (strcmp(key, "input") == 0)
        return read_symbol_name(parser, table->input_names, value, rest, error);
    if (strcmp(key, "output") == 0)
        return read_symbol_name(parser, table->output_names, value, rest, error);
    for (Kind kind = KIND_MOORE; kind <= KIND_DFA; kind++)
        if (strcmp(key, kind_name(kind)) == 0) {
            table->kind = kind;
            g_free(table->initial_output);
            table->initial_output = g_strdup(value);
        }
    return true;
}

static bool read_width(const Parser *parser, const char *text, int64_t maximum, const char *what,
                       uint32_t *bits, bool *none, GError **error)
{
    uint32_t before = *none ? 0 : *bits, stated;
    if (!read_number(parser, text, 0, maximum, what, &stated, error))
        return false;
    if (*bits && before != stated)
        return fail_at(error, parser->file, parser->line, "%u %s, but %u before", stated, what, before);
    *none = !stated;
    *bits = MAX(stated, 1);
    return true;
}

/* The counts in .p and .s are not needed, so a wrong one loses nothing. */
static bool read_directive(Parser *parser, const char *name, char *rest, GError **error)
{
    Kiss2Table *table = parser->table;
    const char *value = take_field(&rest).bytes;
    if (!g_ascii_strcasecmp(name, ".i"))
        return read_width(parser, value, CIRCUIT_MAX_INPUT_BITS, "input bits", &table->circuit->input_bits,
                          &table->no_inputs, error);
    if (!g_ascii_strcasecmp(name, ".o"))
        return read_width(parser, value, INT32_MAX, "output bits", &table->circuit->output_bits,
                          &table->no_outputs, error);
    if (!g_ascii_strcasecmp(name, ".r")) {
        parser->reset = value;
        parser->reset_line = parser->line;
    }
    parser->ended |= !g_ascii_strcasecmp(name, ".end_kiss");
    return true;
}

/* Yosys writes x for a bit that does not matter. */
static bool check_bits(const Parser *parser, Field field, uint32_t *width, const char *what, GError **error)
{
    *width = *width ? *width : field.length;
    if (field.length != *width || strspn(field.bytes, "01-xX") != field.length)
        return fail_at(error, parser->file, parser->line, "expected %u %s bit%s (0, 1 or -), but found '%s'",
                       *width, what, *width == 1 ? "" : "s", field.bytes);
    if (strpbrk(field.bytes, "xX"))
        g_strdelimit((char *)field.bytes, "xX", '-');
    return true;
}

bool kiss2_means_any_state(const char *name)
{
    return g_strv_contains((const char *[]){"*", "-", "ANY", NULL}, name);
}

static uint32_t state_of(const Parser *parser, Field field)
{
    return kiss2_means_any_state(field.bytes) ? NONE
                                              : interner_add(parser->states, field.bytes, field.length);
}

static bool read_row(Parser *parser, Field first, char *rest, GError **error)
{
    const Kiss2Table *table = parser->table;
    Field input = table->no_inputs ? (Field){"-", 1} : first;
    Field from = table->no_inputs ? first : take_field(&rest), to = take_field(&rest);
    Field output = table->no_outputs ? (Field){"0", 1} : take_field(&rest);
    if (!to.length || !output.length || take_field(&rest).length)
        return fail_at(error, parser->file, parser->line, "expected these fields: %sstate, next state%s",
                       table->no_inputs ? "" : "inputs, ", table->no_outputs ? "" : ", outputs");
    if (input.length > CIRCUIT_MAX_INPUT_BITS)
        return fail_at(error, parser->file, parser->line, "more input bits than the limit of %d",
                       CIRCUIT_MAX_INPUT_BITS);
    if (!check_bits(parser, input, &table->circuit->input_bits, "input", error) ||
        !check_bits(parser, output, &table->circuit->output_bits, "output", error))
        return false;
    CircuitRow row = {cube_parse(input.bytes), .output = output.bytes, parser->support, parser->line};
    row.from = state_of(parser, from);
    row.to = state_of(parser, to);
    circuit_add_row(table->circuit, row);
    parser->support = NONE;
    return true;
}

static bool read_line(Parser *parser, char *line, GError **error)
{
    if (*line == '#' && g_str_has_prefix(line, KISS2_ANNOTATION))
        return read_annotation(parser, line + strlen(KISS2_ANNOTATION), error);
    Field first = take_field(&line);
    /* A title ends at the first directive or row. */
    parser->begun = parser->begun || first.bytes[0] == '.' ||
                    (first.length && strspn(first.bytes, "01-") == first.length);
    if (!first.length || !parser->begun)
        return true;
    if (first.bytes[0] == '.')
        return read_directive(parser, first.bytes, line, error);
    return read_row(parser, first, line, error);
}

/* Leaves `state` as it is without a name. */
static bool find_start(const Parser *parser, const char *name, uint32_t line, uint32_t *state, GError **error)
{
    uint32_t states = interner_size(parser->states);
    if (!states)
        return fail_at(error, parser->file, 0, "there are no rows with states");
    if (name)
        *state = interner_add(parser->states, name, strlen(name));
    return *state < states || fail_at(error, parser->file, line, "there is no state '%s' to start in", name);
}

#define YOSYS_NO_RESET "s-1"

static bool has_state(const Parser *parser, const char *name)
{
    for (uint32_t state = 0; state < interner_size(parser->states); state++)
        if (g_str_equal(interner_name(parser->states, state), name))
            return true;
    return false;
}

static bool set_start(Parser *parser, const char *initial, GError **error)
{
    Kiss2Table *table = parser->table;
    bool no_reset = g_strcmp0(parser->reset, YOSYS_NO_RESET) == 0 && !has_state(parser, YOSYS_NO_RESET);
    if (no_reset && !initial)
        return fail_at(error, parser->file, parser->reset_line,
                       "the circuit has no reset state; name the start with --initial");
    if (!find_start(parser, no_reset ? NULL : parser->reset, parser->reset_line, &table->reset, error))
        return false;
    table->circuit->initial = table->reset;
    return find_start(parser, initial, 0, &table->circuit->initial, error);
}

Kiss2Table *kiss2_parse(Text *text, const char *initial, const char *file, GError **error)
{
    g_autoptr(Kiss2Table) table = g_new(Kiss2Table, 1);
    *table = (Kiss2Table){.circuit = circuit_new(file),
                          .input_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                          .output_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    g_autoptr(Interner) states = interner_new();
    Parser parser = {.table = table, .states = states, .file = file, .support = NONE};
    for (char *rest = text->bytes; rest && !parser.ended;) {
        parser.line++;
        if (!read_line(&parser, strsep(&rest, "\n"), error))
            return NULL;
    }
    if (!set_start(&parser, initial, error))
        return NULL;
    Circuit *circuit = table->circuit;
    circuit->states = interner_size(states);
    circuit->names = g_new0(char *, circuit->states + 1);
    for (uint32_t state = 0; state < circuit->states; state++)
        circuit->names[state] = g_strdup(interner_name(states, state));
    circuit_sort(circuit);
    return g_steal_pointer(&table);
}
