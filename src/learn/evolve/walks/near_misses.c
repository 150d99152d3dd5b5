#include "learn/evolve/walks/near_misses.h"

#include "base/portable_log.h"

#include <string.h>

enum { MOST_EDITS = 64, WORDS_FOR_RATE = 128 };

/* A smaller gain in a word's chance is not worth its logarithm. */
static const double FAINT = 0.02;

typedef struct {
    uint32_t ends[2], input; /* from, to */
    double chance;
} Arc;

/* A hidden Markov model. */
typedef struct {
    const PrefixTree *prefixes;
    const Machine *machine;
    double end_weight;
    GArray *arcs;
    double *choices, *ending; /* by state */
    double *read, *visits;    /* by state */

    GArray *word;  /* its last symbol first */
    double edit;   /* the chance of each of the three kinds, at a step of that word */
    GArray *rests; /* by symbols left, then state: in proportion to the chance of the rest of the word */
} Editor;

/* Takes `from` across one symbol of the word, forwards or backwards, into `editor->read`. */
static void read_symbol(const Editor *editor, const double *from, uint32_t symbol, bool back)
{
    double wrong = editor->edit / editor->machine->inputs->size, right = wrong + 1 - 3 * editor->edit;
    for (uint32_t state = 0; state < editor->machine->states; state++)
        editor->read[state] = from[state] * wrong;
    const Arc *arcs = (Arc *)editor->arcs->data;
    for (const Arc *arc = arcs; arc < arcs + editor->arcs->len; arc++)
        editor->read[arc->ends[!back]] +=
            from[arc->ends[back]] * arc->chance * (arc->input == symbol ? right : wrong);
}

/* Takes `editor->read` across dropped symbols: one along a transition, or more to anywhere. Scales the result
 * down, and returns by how much. */
static double drop_symbols(const Editor *editor, double *to, bool back)
{
    uint32_t states = editor->machine->states;
    double sum = 0;
    for (uint32_t state = 0; state < states; state++)
        sum += editor->read[state];
    double scale = 1 / sum, anywhere = editor->edit * editor->edit / states;
    for (uint32_t state = 0; state < states; state++)
        to[state] = editor->read[state] * scale + anywhere;
    const Arc *arcs = (Arc *)editor->arcs->data;
    for (const Arc *arc = arcs; arc < arcs + editor->arcs->len; arc++)
        to[arc->ends[!back]] += editor->read[arc->ends[back]] * arc->chance * (editor->edit * scale);
    return sum;
}

static double *rest_at(const Editor *editor, uint32_t left)
{
    return &g_array_index(editor->rests, double, (size_t)left * editor->machine->states);
}

/* Turns to the word that ends at `node`, and returns its bits if a word has `edits` edits on average. */
static double pass_backwards(Editor *editor, uint32_t node, uint32_t edits)
{
    g_array_set_size(editor->word, 0);
    for (; node; node = editor->prefixes->parent[node])
        g_array_append_val(editor->word, editor->prefixes->input[node]);
    uint32_t length = editor->word->len, states = editor->machine->states;
    editor->edit = edits / (3.0 * (length + 1 + edits));
    g_array_set_size(editor->rests, (length + 1) * states);
    memcpy(editor->read, editor->ending, states * sizeof *editor->read);
    double bits = -portable_log2((1 - editor->edit) * drop_symbols(editor, rest_at(editor, 0), true));
    for (uint32_t left = 0; left < length; left++) {
        read_symbol(editor, rest_at(editor, left), g_array_index(editor->word, uint32_t, left), true);
        bits -= portable_log2(drop_symbols(editor, rest_at(editor, left + 1), true));
    }
    return bits - portable_log2(rest_at(editor, length)[editor->machine->initial]);
}

static double dot(const double *first, const double *second, uint32_t count)
{
    double sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += first[i] * second[i];
    return sum;
}

/* The word's chance would grow by this share. */
static void credit(float *evidence, double gain)
{
    if (gain > FAINT)
        *evidence += (float)portable_log2(1 + gain);
}

static void pass_forwards(Editor *editor, NearMisses *evidence)
{
    const Machine *machine = editor->machine;
    uint32_t states = machine->states;
    double intact = 1 - 3 * editor->edit;
    g_autofree double *here = g_new(double, states);
    for (uint32_t state = 0; state < states; state++)
        editor->read[state] = state == machine->initial;
    drop_symbols(editor, here, false);
    for (uint32_t left = editor->word->len; left--; drop_symbols(editor, here, false)) {
        uint32_t symbol = g_array_index(editor->word, uint32_t, left);
        const double *rest = rest_at(editor, left);
        read_symbol(editor, here, symbol, false);
        double scale = intact / dot(editor->read, rest, states), likeliest = 0;
        for (uint32_t state = 0; state < states; state++)
            likeliest = MAX(likeliest, rest[state]);
        for (uint32_t state = 0; state < states; state++) {
            editor->visits[state] += editor->read[state] * rest[state] * scale;
            size_t transition = machine_transition(machine, state, symbol);
            double gain = here[state] * scale / (editor->choices[state] + 1);
            if (machine->next[transition] != NONE || gain * likeliest <= FAINT)
                continue;
            for (uint32_t target = 0; target < states; target++)
                credit(&evidence->targets[transition * states + target], gain * rest[target]);
        }
    }
    double whole = dot(here, editor->ending, states);
    for (uint32_t state = 0; state < states; state++)
        credit(&evidence->ends[state],
               here[state] / whole / (editor->choices[state] / editor->end_weight + 1));
}

static void add_state(Editor *editor, uint32_t state)
{
    const Machine *machine = editor->machine;
    const uint32_t *row = &machine->next[machine_transition(machine, state, 0)];
    double end = machine->output[state] == ACCEPT ? editor->end_weight : 0, choices = end;
    for (uint32_t input = 0; input < machine->inputs->size; input++)
        choices += row[input] != NONE;
    for (uint32_t input = 0; input < machine->inputs->size; input++)
        if (row[input] != NONE)
            g_array_append_val(editor->arcs, ((Arc){{state, row[input]}, input, 1 / choices}));
    editor->choices[state] = choices;
    editor->ending[state] = end / choices;
}

/* Doubles the edits for as long as some of the words get cheaper. */
static uint32_t estimate_edits(Editor *editor, const GArray *words)
{
    double least = G_MAXDOUBLE;
    uint32_t edits = 1;
    for (; edits <= MOST_EDITS; edits *= 2) {
        double bits = 0;
        for (uint32_t i = 0; i < words->len; i += 1 + words->len / WORDS_FOR_RATE)
            bits += pass_backwards(editor, g_array_index(words, uint32_t, i), edits);
        if (bits >= least)
            break;
        least = bits;
    }
    return edits / 2;
}

NearMisses near_misses_weigh(const PrefixTree *prefixes, const Machine *machine, double end_weight)
{
    uint32_t states = machine->states;
    g_autoptr(GArray) arcs = g_array_new(false, false, sizeof(Arc));
    g_autoptr(GArray) rests = g_array_new(false, false, sizeof(double));
    g_autoptr(GArray) word = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GArray) words = g_array_new(false, false, sizeof(uint32_t));
    g_autofree double *choices = g_new(double, states), *ending = g_new(double, states);
    g_autofree double *read = g_new(double, states), *visits = g_new0(double, states);
    Editor editor = {prefixes, machine, end_weight, arcs, choices,
                     ending,   read,    visits,     word, .rests = rests};
    for (uint32_t state = 0; state < states; state++)
        add_state(&editor, state);
    for (uint32_t node = 0; node < prefixes->nodes; node++)
        if (prefix_tree_output(prefixes, node) == REJECT)
            g_array_append_val(words, node);
    uint32_t edits = estimate_edits(&editor, words);
    NearMisses evidence = {g_new0(float, machine_transitions(machine) * states), g_new0(float, states)};
    for (uint32_t i = 0; i < words->len; i++) {
        pass_backwards(&editor, g_array_index(words, uint32_t, i), edits);
        pass_forwards(&editor, &evidence);
    }
    /* A further choice makes the present ones rarer. */
    size_t cells = (size_t)machine->inputs->size * states;
    for (uint32_t state = 0; state < states; state++) {
        evidence.ends[state] -= (float)(visits[state] * portable_log2(1 + end_weight / choices[state]));
        float loss = (float)(visits[state] * portable_log2(1 + 1 / choices[state]));
        for (size_t cell = 0; cell < cells; cell++)
            evidence.targets[state * cells + cell] -= loss;
    }
    return evidence;
}

void near_misses_clear(NearMisses *evidence)
{
    g_free(evidence->targets);
    g_free(evidence->ends);
}
