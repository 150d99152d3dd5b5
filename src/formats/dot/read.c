#include "formats/dot/read.h"

#include "base/error.h"
#include "formats/dot/edge_labels.h"
#include "formats/dot/label.h"
#include "formats/dot/origin.h"
#include "formats/dot/states.h"

#include <string.h>

typedef struct {
    const DotGraph *graph;
    const DotStates *states;
    const char *file;
    bool *used;                     /* by label: whether it stands on a transition */
    uint32_t labels, pairs, spaced; /* how many of those there are, with an output, and with " / " */
} Reader;

static bool is_transition(const Reader *reader, const DotEdge *edge)
{
    return reader->states->of_node[edge->from] != NONE;
}

static const char *id_of(const Reader *reader, uint32_t node)
{
    return interner_name(reader->graph->ids, node);
}

static void survey_labels(Reader *reader)
{
    for (uint32_t i = 0; i < reader->graph->edges->len; i++) {
        const DotEdge *edge = &g_array_index(reader->graph->edges, DotEdge, i);
        if (!is_transition(reader, edge) || edge->label == NONE || reader->used[edge->label])
            continue;
        const char *label = interner_name(reader->graph->labels, edge->label);
        reader->used[edge->label] = true;
        reader->labels++;
        reader->pairs += edge_label_is_pair(label);
        reader->spaced += strstr(label, " / ") != NULL;
    }
}

static bool choose_kind(const Reader *reader, const char *wanted, Kind *kind, GError **error)
{
    const char *stated = reader->graph->kind ? reader->graph->kind : wanted;
    for (size_t candidate = 0; stated && kind_name(candidate); candidate++)
        if (strcmp(stated, kind_name(candidate)) == 0) {
            *kind = candidate;
            return true;
        }
    if (stated)
        return fail_at(error, reader->file, 0, "unknown kind '%s' on the start marker", stated);

    StateClues clues = dot_states_clues(reader->states);
    bool all_pairs = reader->pairs && reader->pairs == reader->labels;
    const char *doubt = NULL;
    if (all_pairs && clues.accepting)
        doubt = "edges have outputs, but some states accept; say which with --kind mealy or --kind dfa";
    else if (all_pairs && clues.outputs)
        doubt = "both edges and states have outputs; say which count with --kind mealy or --kind moore";
    else if (!reader->pairs && !clues.accepting && !clues.outputs && clues.other_labels)
        doubt = "the states' labels may be a Moore machine's outputs, or the names in a DFA that accepts "
                "nothing; say which with --kind moore or --kind dfa";
    *kind = clues.outputs ? KIND_MOORE : reader->pairs && !clues.accepting ? KIND_MEALY : KIND_DFA;
    return !doubt || fail_at(error, reader->file, 0, "ambiguous: %s", doubt);
}

static void add_unused(Interner *symbols, const char *list)
{
    g_autoptr(GString) symbol = g_string_new(NULL);
    for (const char *slash; (slash = strchr(list, '/')); list = slash + 1) {
        label_unescape(symbol, list, slash);
        interner_add(symbols, symbol->str, symbol->len);
    }
}

static bool add_transition(const Reader *reader, const DotEdge *edge, Step step, Machine *machine,
                           GError **error)
{
    size_t transition = machine_transition(machine, reader->states->of_node[edge->from], step.input);
    uint32_t next = reader->states->of_node[edge->to], output = edge->unknown ? NONE : step.output;
    const char *input = machine->inputs->names[step.input];
    bool mealy = machine->kind == KIND_MEALY;
    if (mealy && step.output == NONE)
        return fail_at(error, reader->file, 0,
                       "state '%s' has no output for input '%s'; write INPUT/OUTPUT, or if slashes belong to "
                       "the inputs use --kind dfa or --kind moore",
                       id_of(reader, edge->from), input);
    if (machine->next[transition] != NONE &&
        (machine->next[transition] != next || (mealy && machine->output[transition] != output)))
        return fail_at(error, reader->file, 0,
                       "not deterministic: state '%s' has two different transitions on input '%s'",
                       id_of(reader, edge->from), input);
    machine->next[transition] = next;
    if (mealy)
        machine->output[transition] = output;
    if (edge->support != NONE && !machine->support)
        machine->support = g_new0(uint32_t, machine_transitions(machine));
    if (edge->support != NONE)
        machine->support[transition] = edge->support;
    return true;
}

static bool add_transitions(const Reader *reader, const EdgeLabels *labels, Machine *machine, GError **error)
{
    g_autofree uint32_t *symbol = g_new(uint32_t, machine->inputs->size + 1);
    for (uint32_t input = 0; input < machine->inputs->size; input++)
        symbol[input] = alphabet_find(machine->inputs, interner_name(labels->inputs, input));
    for (uint32_t i = 0; i < reader->graph->edges->len; i++) {
        const DotEdge *edge = &g_array_index(reader->graph->edges, DotEdge, i);
        if (!is_transition(reader, edge))
            continue;
        if (edge->label == NONE || labels->first[edge->label] == labels->first[edge->label + 1])
            return fail_at(error, reader->file, 0, "the edge from '%s' to '%s' has no input as its label",
                           id_of(reader, edge->from), id_of(reader, edge->to));
        for (uint32_t at = labels->first[edge->label]; at < labels->first[edge->label + 1]; at++) {
            Step step = g_array_index(labels->steps, Step, at);
            step.input = symbol[step.input];
            if (!add_transition(reader, edge, step, machine, error))
                return false;
        }
    }
    return true;
}

/* An unknown output is drawn as "?", which must not become a symbol. */
static Alphabet *number_outputs(const Reader *reader, const Interner *seen, Machine *machine)
{
    g_autoptr(Interner) used = interner_new();
    g_autofree uint32_t *number = g_new0(uint32_t, interner_size(seen) + 1);
    for (uint32_t *output = machine->output; output < machine->output + machine_slots(machine); output++) {
        if (*output == NONE)
            continue;
        if (!number[*output]) {
            const char *name = interner_name(seen, *output);
            number[*output] = 1 + interner_add(used, name, strlen(name));
        }
        *output = number[*output] - 1;
    }
    add_unused(used, reader->graph->unused_outputs->str);
    return interner_alphabet(used, machine->output, machine_slots(machine));
}

static Machine *build_machine(const Reader *reader, Kind kind, GError **error)
{
    bool literal = reader->graph->kind;
    LabelStyle style = {kind == KIND_MEALY, literal, !literal && reader->spaced == reader->labels};
    g_autoptr(EdgeLabels) labels = edge_labels_read(reader->graph->labels, reader->used, style);
    add_unused(labels->inputs, reader->graph->unused_inputs->str);
    g_autoptr(Alphabet) inputs = interner_alphabet(labels->inputs, NULL, 0), verdicts = alphabet_numbered(2);
    if (!machine_check_size(reader->states->count, inputs->size,
                            MAX(reader->graph->edges->len, labels->steps->len), reader->file, error))
        return NULL;
    g_autoptr(Machine) machine = machine_new(kind, reader->states->count, inputs, verdicts);
    if (!add_transitions(reader, labels, machine, error))
        return NULL;
    dot_states_describe(reader->states, machine, labels->outputs);
    if (kind != KIND_DFA) {
        alphabet_unref(machine->outputs);
        machine->outputs = number_outputs(reader, labels->outputs, machine);
    }
    return g_steal_pointer(&machine);
}

/* Without a mark the first node is the start, unless it cannot be the start of all that is drawn. */
static bool set_initial(const DotStates *states, Document *document, GError **error)
{
    if (states->initial == NONE) {
        g_autoptr(Machine) reachable = machine_reachable(document->machine);
        if (reachable->states < states->count)
            return fail_at(error, document->name, 0,
                           "ambiguous: no state is marked as the start, and the first, '%s', does not reach "
                           "all others; name the start with --initial",
                           dot_state_id(states, 0));
        document_note(document, "note: no state is marked as the start, so the first is taken");
    } else {
        document->machine->initial = states->initial;
    }
    document_note(document, "initial: %s", dot_state_id(states, document->machine->initial));
    return true;
}

bool dot_read_machine(const DotGraph *graph, const ReadOptions *options, Document *document, GError **error)
{
    g_autoptr(DotStates) states = dot_states_find(graph, options->initial, document->name, error);
    if (!states)
        return false;
    g_autofree bool *used = g_new0(bool, interner_size(graph->labels) + 1);
    Reader reader = {.graph = graph, .states = states, .file = document->name, .used = used};
    survey_labels(&reader);
    Kind kind = KIND_MEALY;
    if (!choose_kind(&reader, options->kind, &kind, error))
        return false;
    document->machine = build_machine(&reader, kind, error);
    return document->machine && set_initial(states, document, error) &&
           dot_origin_read(graph->origin->str, document, error);
}
