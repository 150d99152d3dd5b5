#include "formats/dot/states.h"

#include "base/error.h"
#include "formats/dot/label.h"

#include <stdlib.h>
#include <string.h>

void dot_states_free(DotStates *states)
{
    if (!states)
        return;
    g_free(states->node);
    g_free(states->of_node);
    g_free(states);
}

static const DotNode *node_of(const DotStates *states, uint32_t state)
{
    return &g_array_index(states->graph->nodes, DotNode, states->node[state]);
}

const char *dot_state_id(const DotStates *states, uint32_t state)
{
    return interner_name(states->graph->ids, states->node[state]);
}

static const char *label_of(const DotStates *states, uint32_t state)
{
    uint32_t label = node_of(states, state)->label;
    return label == NONE ? dot_state_id(states, state) : interner_name(states->graph->labels, label);
}

enum { ENTERED = 1, LEFT_WITH_LABEL = 2, LEFT_WITHOUT_LABEL = 4 };

static bool is_start_marker(const DotGraph *graph, uint32_t number, uint8_t edges)
{
    const DotNode *node = &g_array_index(graph->nodes, DotNode, number);
    if (edges & ENTERED)
        return false;
    if (g_str_has_prefix(interner_name(graph->ids, number), "__start"))
        return true;
    if (graph->kind)
        return false;
    return edges == LEFT_WITHOUT_LABEL || node->point || node->invisible || (node->borderless && !edges);
}

static bool follow_markers(DotStates *states, const char *file, GError **error)
{
    const GArray *edges = states->graph->edges;
    for (uint32_t i = 0; i < edges->len; i++) {
        const DotEdge *edge = &g_array_index(edges, DotEdge, i);
        if (states->of_node[edge->from] != NONE)
            continue;
        uint32_t state = states->of_node[edge->to];
        if (states->initial != NONE && states->initial != state)
            return fail_at(error, file, 0,
                           "not deterministic: it starts in both '%s' and '%s' (choose one with --initial)",
                           dot_state_id(states, states->initial), dot_state_id(states, state));
        states->initial = state;
    }
    return true;
}

/* The one state that is red, or else the one that is bold. */
static uint32_t highlighted_state(const DotStates *states)
{
    uint32_t reds = 0, red = NONE, bolds = 0, bold = NONE;
    for (uint32_t state = 0; state < states->count; state++) {
        if (node_of(states, state)->red && !reds++)
            red = state;
        if (node_of(states, state)->bold && !bolds++)
            bold = state;
    }
    return reds == 1 ? red : bolds == 1 ? bold : NONE;
}

static uint32_t state_called(const DotStates *states, const char *name)
{
    uint32_t labelled = NONE;
    for (uint32_t state = states->count; state--;) {
        if (strcmp(dot_state_id(states, state), name) == 0)
            return state;
        if (strcmp(label_of(states, state), name) == 0)
            labelled = state;
    }
    return labelled;
}

static bool find_initial(DotStates *states, const char *name, const char *file, GError **error)
{
    if (!states->count)
        return fail_at(error, file, 0, "the graph has no states");
    if (name) {
        states->initial = state_called(states, name);
        return states->initial != NONE || fail_at(error, file, 0, "there is no state '%s' to start in", name);
    }
    if (!follow_markers(states, file, error))
        return false;
    if (states->initial == NONE)
        states->initial = highlighted_state(states);
    return true;
}

DotStates *dot_states_find(const DotGraph *graph, const char *initial, const char *file, GError **error)
{
    uint32_t nodes = graph->nodes->len;
    g_autofree uint8_t *edges = g_new0(uint8_t, nodes + 1);
    for (uint32_t i = 0; i < graph->edges->len; i++) {
        const DotEdge *edge = &g_array_index(graph->edges, DotEdge, i);
        edges[edge->to] |= ENTERED;
        edges[edge->from] |= edge->label == NONE ? LEFT_WITHOUT_LABEL : LEFT_WITH_LABEL;
    }
    g_autoptr(DotStates) states = g_new(DotStates, 1);
    *states = (DotStates){graph, 0, g_new(uint32_t, nodes), g_new(uint32_t, nodes), NONE};
    for (uint32_t node = 0; node < nodes; node++) {
        states->of_node[node] = is_start_marker(graph, node, edges[node]) ? NONE : states->count;
        if (states->of_node[node] != NONE)
            states->node[states->count++] = node;
    }
    return find_initial(states, initial, file, error) ? g_steal_pointer(&states) : NULL;
}

/* FlexFringe counts the words of each class that end in a state: "3 #1650 fin: 0:2 , 1:438 , path: ...". */
static const char *final_counts(const char *label)
{
    const char *counts = strstr(label, "fin: ");
    return counts && strstr(counts, "path: ") ? counts + strlen("fin: ") : NULL;
}

static uint32_t majority_class(const char *counts)
{
    uint32_t verdict = NONE;
    uint64_t most = 0;
    for (char *end; (*counts == '0' || *counts == '1') && counts[1] == ':';
         counts = end + strspn(end, " ,")) {
        uint64_t count = strtoull(counts + 2, &end, 10);
        if (count > most) {
            most = count;
            verdict = *counts == '1' ? ACCEPT : REJECT;
        }
    }
    return verdict;
}

static uint32_t acceptance(const DotStates *states, uint32_t state)
{
    const DotNode *node = node_of(states, state);
    if (node->unknown)
        return NONE;
    if (node->accepting)
        return ACCEPT;
    const char *counts = states->graph->kind ? NULL : final_counts(label_of(states, state));
    return counts ? majority_class(counts) : REJECT;
}

/* Where "s0|1", "{ A | x }" or "0 / a" divides into name and output; NULL if it does not. */
static const char *output_separator(const char *label)
{
    const char *bar = strchr(label, '|');
    return bar ? bar : strchr(label, '/');
}

static bool restates_id(const char *label, const char *id)
{
    return strcmp(label, id) == 0 || (*id && strcmp(label, id + 1) == 0) ||
           (*label && strcmp(label + 1, id) == 0);
}

/* A state's label as plain text. It stays valid until `buffer` is used again. */
static const char *text_of(const DotStates *states, uint32_t state, GString *buffer)
{
    const char *label = label_of(states, state);
    if (states->graph->kind || !label_is_html(label))
        return label;
    g_autofree char *text = label_without_tags(label);
    return g_string_assign(buffer, text)->str;
}

StateClues dot_states_clues(const DotStates *states)
{
    StateClues clues = {.outputs = true};
    g_autoptr(GString) buffer = g_string_new(NULL);
    for (uint32_t state = 0; state < states->count; state++) {
        const char *label = text_of(states, state, buffer);
        clues.accepting |= acceptance(states, state) == ACCEPT || final_counts(label);
        clues.outputs &= output_separator(label) != NULL;
        clues.other_labels |= !restates_id(label, dot_state_id(states, state));
    }
    return clues;
}

/* Sets `name` and `output`. A label of one part is the output alone. */
static void split_moore_label(const char *label, GString *name, GString *output)
{
    const char *separator = output_separator(label), *end = strchr(label, '\0');
    if (separator && label[0] == '{' && end[-1] == '}') {
        label++;
        end--;
    }
    label_unescape(name, label, separator ? separator : label);
    label_unescape(output, separator ? separator + 1 : label, end);
}

static bool is_default_name(const char *name, uint32_t state, GString *buffer)
{
    g_string_assign(buffer, "s");
    append_number(buffer, state);
    return strcmp(name, buffer->str) == 0;
}

void dot_states_describe(const DotStates *states, Machine *machine, Interner *outputs)
{
    g_autoptr(GString) buffer = g_string_new(NULL), name = g_string_new(NULL), output = g_string_new(NULL);
    for (uint32_t state = 0; state < states->count; state++) {
        const char *label = text_of(states, state, buffer);
        if (machine->kind == KIND_MOORE) {
            split_moore_label(label, name, output);
            if (!node_of(states, state)->unknown)
                machine->output[state] = interner_add(outputs, output->str, output->len);
        } else {
            bool is_counts = !states->graph->kind && final_counts(label);
            label_unescape(name, label, is_counts ? label : strchr(label, '\0'));
        }
        if (machine->kind == KIND_DFA)
            machine->output[state] = acceptance(states, state);
        const char *shown = name->len ? name->str : dot_state_id(states, state);
        if (!machine->names && is_default_name(shown, state, buffer))
            continue;
        if (!machine->names) {
            machine->names = g_new0(char *, states->count + 1);
            for (uint32_t earlier = 0; earlier < state; earlier++)
                machine->names[earlier] = g_strdup_printf("s%u", earlier);
        }
        machine->names[state] = g_strdup(shown);
    }
}
