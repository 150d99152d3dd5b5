#include "formats/dot/write.h"

#include "formats/dot/label.h"
#include "formats/dot/origin.h"
#include "formats/format.h"

#include <string.h>

#define APPEND(out, literal) g_string_append_len(out, literal, sizeof(literal) - 1)

static void append_node(GString *out, uint32_t state)
{
    g_string_append_c(out, 's');
    append_number(out, state);
}

/* Whether Graphviz's readers and AALpy, which knows no escapes, take the name alike. */
static bool is_plain(const char *name)
{
    return *name && *name != ' ' && *name != '{' && !strpbrk(name, "\\&\t") && !g_str_has_suffix(name, " ");
}

/* Of two labels AALpy takes the first and Graphviz the last, so each can have its own spelling. Nothing gets
 * a quote or a line end past AALpy, and it takes a pair of outer braces away. */
static void append_unescaped_label(GString *out, const char *first, const char *between, const char *second)
{
    g_autofree char *label = g_strconcat(first, between, second, NULL);
    if (strpbrk(label, "\"\n\r") || strstr(label, "__start0"))
        return;
    bool braces = !*label || *label == '{' || g_str_has_suffix(label, "\\");
    g_string_append_printf(out, braces ? "label=\"{%s}\", " : "label=\"%s\", ", label);
}

/* AALpy divides a Moore state's label at a bar, and AutomataLib, which takes the last label, at its only
 * slash. */
static void append_label_for_aalpy(GString *out, const Machine *machine, uint32_t state, const char *output)
{
    const char *own = machine->names ? machine->names[state] : "";
    g_autofree char *name =
        is_plain(own) && !strpbrk(own, "|>\"\n\r") ? g_strdup(own) : g_strdup_printf("s%u", state);
    if (!strstr(output, "->"))
        append_unescaped_label(out, name, "|", output);
}

static void append_moore_output(GString *out, const char *output)
{
    APPEND(out, " / ");
    /* Line-based readers take any line with an arrow for an edge. */
    label_escape(out, output, strstr(output, "->") ? "/|>" : "/|");
    APPEND(out, "\", shape=box, style=rounded");
}

static void append_state(GString *out, const Machine *machine, uint32_t state)
{
    append_node(out, state);
    APPEND(out, " [");
    uint32_t output = machine->kind == KIND_MEALY ? NONE : machine->output[state];
    const char *shown = output == NONE ? "?" : machine->outputs->names[output];
    if (machine->kind == KIND_MOORE)
        append_label_for_aalpy(out, machine, state, shown);
    APPEND(out, "label=\"");
    if (machine->names)
        label_escape(out, machine->names[state], "/|{}<>");
    else
        append_node(out, state);
    if (machine->kind == KIND_MOORE)
        append_moore_output(out, shown);
    else
        g_string_append_c(out, '"');
    if (machine->kind == KIND_DFA && output == ACCEPT)
        APPEND(out, ", shape=doublecircle");
    if (machine->kind != KIND_MEALY && output == NONE)
        APPEND(out, ", known=false");
    APPEND(out, "];\n");
}

static void append_edge(GString *out, const Machine *machine, uint32_t state, uint32_t input, bool all_plain)
{
    size_t transition = machine_transition(machine, state, input);
    bool mealy = machine->kind == KIND_MEALY;
    append_node(out, state);
    APPEND(out, " -> ");
    append_node(out, machine->next[transition]);
    APPEND(out, " [");
    bool unknown = mealy && machine->output[transition] == NONE;
    const char *name = machine->inputs->names[input];
    const char *output = !mealy || unknown ? "?" : machine->outputs->names[machine->output[transition]];
    if (!all_plain && !(is_plain(name) && is_plain(output)) && !(mealy && strchr(name, '/')))
        append_unescaped_label(out, name, mealy ? "/" : "", mealy ? output : "");
    APPEND(out, "label=\"");
    label_escape(out, name, mealy ? "/" : "");
    if (mealy)
        label_escape(g_string_append_c(out, '/'), output, "");
    else if (!*name)
        g_string_append_c(out, ' '); /* an empty label is no label */
    g_string_append_c(out, '"');
    if (unknown)
        APPEND(out, ", known=false");
    if (machine->support) {
        APPEND(out, ", support=");
        append_number(out, machine->support[transition]);
    }
    APPEND(out, "];\n");
}

/* Lists the names that are not `used`, each followed by a slash. Graphviz refuses long strings, so the list
 * goes on in further attributes. */
static void append_list(GString *out, const char *attribute, char *const *names, const bool *used)
{
    enum { PART_LENGTH = 4096 };
    uint32_t parts = 0;
    size_t part_end = 0;
    for (uint32_t symbol = 0; names[symbol]; symbol++) {
        if (used && used[symbol])
            continue;
        if (out->len > part_end) {
            g_string_append_printf(out, "%s, %s%u=\"", parts ? "\"" : "", attribute, parts);
            parts++;
            part_end = out->len + PART_LENGTH;
        }
        label_escape(out, names[symbol], "/>");
        g_string_append_c(out, '/');
    }
    if (parts)
        g_string_append_c(out, '"');
}

static bool are_plain(const Alphabet *alphabet)
{
    for (uint32_t symbol = 0; symbol < alphabet->size; symbol++)
        if (!is_plain(alphabet->names[symbol]))
            return false;
    return true;
}

void dot_write(const Machine *machine, char *const *reading, GString *out)
{
    g_autofree bool *input_used = g_new0(bool, (size_t)machine->inputs->size + machine->outputs->size + 1);
    bool *output_used = input_used + machine->inputs->size;
    bool all_plain = are_plain(machine->inputs) && are_plain(machine->outputs);

    APPEND(out, "digraph machine {\n");
    for (uint32_t state = 0; state < machine->states; state++) {
        append_state(out, machine, state);
        if (machine->kind == KIND_MOORE && machine->output[state] != NONE)
            output_used[machine->output[state]] = true;
    }
    for (uint32_t state = 0; state < machine->states; state++)
        for (uint32_t input = 0; input < machine->inputs->size; input++) {
            size_t transition = machine_transition(machine, state, input);
            if (machine->next[transition] == NONE)
                continue;
            append_edge(out, machine, state, input, all_plain);
            input_used[input] = true;
            if (machine->kind == KIND_MEALY && machine->output[transition] != NONE)
                output_used[machine->output[transition]] = true;
        }

    APPEND(out, "__start0 [label=\"\", shape=none, kind=");
    g_string_append(out, kind_name(machine->kind));
    append_list(out, "unused_inputs", machine->inputs->names, input_used);
    if (machine->kind != KIND_DFA)
        append_list(out, "unused_outputs", machine->outputs->names, output_used);
    g_auto(GStrv) origin = dot_origin_list(machine, reading);
    append_list(out, "origin", origin, NULL);
    APPEND(out, "];\n__start0 -> ");
    append_node(out, machine->initial);
    APPEND(out, ";\n}\n");
}
