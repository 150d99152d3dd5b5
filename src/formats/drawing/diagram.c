#include "formats/drawing/diagram.h"

#include "formats/drawing/patterns.h"

#include <stdlib.h>

enum {
    FEWEST_FOR_ELSE = 4, /* inputs; half as many on cards */
    FEWEST_FOR_USUAL = 3,
};

/* What a state does on an input, as one number that sorts by `next`. */
typedef uint64_t Behaviour;
static const Behaviour UNDEFINED = UINT64_MAX, NO_BEHAVIOUR = UINT64_MAX - 1;

typedef struct {
    Behaviour behaviour;
    uint32_t input;
    bool under_else;
} Entry;

typedef struct {
    Diagram *diagram;
    Detail detail;
    bool bits, else_allowed;
    Behaviour *usual; /* by input */
    Entry *entries;   /* room for every input, or every state */
} Builder;

static Behaviour behaviour_of(const Diagram *diagram, uint32_t state, uint32_t input)
{
    const Machine *machine = diagram->machine;
    size_t transition = machine_transition(machine, state, input);
    uint32_t next = machine->next[transition];
    if (next == NONE)
        return UNDEFINED;
    if (diagram->folded && diagram->folded[next])
        return (Behaviour)DIAGRAM_SINKS << 32 | NONE;
    return (Behaviour)(next == state ? DIAGRAM_STAYS : next) << 32 |
           (machine->kind == KIND_MEALY ? machine->output[transition] : NONE);
}

static int compare_entries(const void *left, const void *right)
{
    const Entry *a = left, *b = right;
    if (a->under_else != b->under_else)
        return a->under_else - b->under_else;
    if (a->behaviour != b->behaviour)
        return a->behaviour < b->behaviour ? -1 : 1;
    return (a->input > b->input) - (a->input < b->input);
}

/* Sorts the entries. `*most` receives how often their commonest behaviour occurs. */
static Behaviour commonest(Entry *entries, uint32_t count, uint32_t *most)
{
    qsort(entries, count, sizeof *entries, compare_entries);
    Behaviour winner = UNDEFINED;
    *most = 0;
    for (uint32_t i = 0, run = 0; i < count; i++) {
        run = i && entries[i].behaviour == entries[i - 1].behaviour ? run + 1 : 1;
        if (run >= *most) {
            *most = run;
            winner = entries[i].behaviour;
        }
    }
    return winner;
}

static bool is_shown(const Builder *builder, uint32_t input)
{
    return builder->diagram->key->inputs[input];
}

static bool is_uniform(const Builder *builder, uint32_t state)
{
    const Machine *machine = builder->diagram->machine;
    for (uint32_t input = 1; input < machine->inputs->size; input++)
        if (behaviour_of(builder->diagram, state, input) != behaviour_of(builder->diagram, state, 0))
            return false;
    return true;
}

/* The state's commonest behaviour on the inputs that have no usual one. */
static Behaviour habit_of(const Builder *builder, uint32_t state, uint32_t *most)
{
    const Machine *machine = builder->diagram->machine;
    uint32_t count = 0;
    for (uint32_t input = 0; input < machine->inputs->size; input++)
        if (is_shown(builder, input) &&
            (builder->usual[input] == NO_BEHAVIOUR || builder->diagram->uniform[state]))
            builder->entries[count++] = (Entry){behaviour_of(builder->diagram, state, input), input};
    return commonest(builder->entries, count, most);
}

/* An input's commonest behaviour becomes usual if that saves more mentions than it adds. */
static void choose_usual(const Builder *builder)
{
    const Machine *machine = builder->diagram->machine;
    g_autofree Behaviour *habit = g_new(Behaviour, machine->states);
    uint32_t most;
    for (uint32_t state = 0; state < machine->states; state++)
        habit[state] = builder->diagram->uniform[state] ? NO_BEHAVIOUR : habit_of(builder, state, &most);
    for (uint32_t input = 0; input < machine->inputs->size; input++) {
        uint32_t count = 0, habitual = 0;
        for (uint32_t state = 0; state < machine->states; state++) {
            if (habit[state] != NO_BEHAVIOUR)
                builder->entries[count++] = (Entry){behaviour_of(builder->diagram, state, input), input};
            habitual += behaviour_of(builder->diagram, state, input) == habit[state];
        }
        Behaviour behaviour = commonest(builder->entries, count, &most);
        if (behaviour != UNDEFINED && most >= habitual + MAX(FEWEST_FOR_USUAL, count / 5))
            builder->usual[input] = behaviour;
    }
}

static uint32_t fewest_for_else(const Builder *builder)
{
    return builder->detail == DETAIL_CARDS && !builder->bits ? FEWEST_FOR_ELSE / 2 : FEWEST_FOR_ELSE;
}

static void clear_rule(void *rule)
{
    g_ptr_array_unref(((DiagramRule *)rule)->inputs);
}

/* One rule for each behaviour among the entries. `state` is NONE for the usual rules. */
static GArray *gather_rules(const Builder *builder, uint32_t count, uint32_t state)
{
    const Machine *machine = builder->diagram->machine;
    const Entry *entry = builder->entries, *end = entry + count;
    qsort(builder->entries, count, sizeof *entry, compare_entries);
    GArray *rules = g_array_new(false, false, sizeof(DiagramRule));
    g_array_set_clear_func(rules, clear_rule);
    while (entry < end) {
        const Entry first = *entry;
        DiagramRule rule = {g_ptr_array_new_with_free_func(g_free), first.behaviour >> 32,
                            (uint32_t)first.behaviour};
        for (; entry < end && entry->behaviour == first.behaviour && entry->under_else == first.under_else;
             entry++) {
            if (is_shown(builder, entry->input))
                g_ptr_array_add(rule.inputs, g_strdup(builder->diagram->key->inputs[entry->input]));
            if (machine->support && state != NONE)
                rule.support += machine->support[machine_transition(machine, state, entry->input)];
        }
        if (builder->bits)
            patterns_merge(rule.inputs);
        if (first.under_else && rule.inputs->len >= fewest_for_else(builder))
            g_ptr_array_set_size(rule.inputs, 0);
        g_array_append_val(rules, rule);
    }
    return rules;
}

static bool is_complete(const Builder *builder, uint32_t state)
{
    const Machine *machine = builder->diagram->machine;
    for (uint32_t input = 0; input < machine->inputs->size; input++)
        if (behaviour_of(builder->diagram, state, input) == UNDEFINED)
            return false;
    return true;
}

/* UNDEFINED if the state gets no `else`. Only a card can list the inputs that are undefined. */
static Behaviour choose_else(const Builder *builder, uint32_t state)
{
    uint32_t most;
    Behaviour habit = habit_of(builder, state, &most);
    bool lists_undefined = builder->detail == DETAIL_CARDS && !builder->bits;
    bool allowed = builder->else_allowed && (lists_undefined || is_complete(builder, state));
    return allowed && most >= fewest_for_else(builder) ? habit : UNDEFINED;
}

static GArray *state_rules(const Builder *builder, uint32_t state)
{
    const Machine *machine = builder->diagram->machine;
    bool uniform = builder->diagram->uniform[state];
    Behaviour otherwise = choose_else(builder, state);
    uint32_t count = 0;
    for (uint32_t input = 0; input < machine->inputs->size; input++) {
        Behaviour behaviour = behaviour_of(builder->diagram, state, input);
        Behaviour usual = uniform && behaviour != UNDEFINED ? NO_BEHAVIOUR : builder->usual[input];
        bool under_else = usual == NO_BEHAVIOUR && behaviour == otherwise;
        if (behaviour != usual && !(under_else && behaviour == UNDEFINED))
            builder->entries[count++] = (Entry){behaviour, input, under_else};
    }
    return gather_rules(builder, count, state);
}

static GArray *usual_rules(const Builder *builder)
{
    uint32_t count = 0;
    for (uint32_t input = 0; input < builder->diagram->machine->inputs->size; input++)
        if (builder->usual[input] != NO_BEHAVIOUR)
            builder->entries[count++] = (Entry){builder->usual[input], input};
    return gather_rules(builder, count, NONE);
}

static void drop_folded_outputs(const Diagram *diagram)
{
    const Machine *machine = diagram->machine;
    g_autofree bool *shown = g_new0(bool, machine->outputs->size + 1);
    for (size_t slot = 0; slot < machine_slots(machine); slot++) {
        uint32_t state = machine->kind == KIND_MEALY ? machine->next[slot] : slot;
        if (state != NONE && !diagram->folded[state] && machine->output[slot] != NONE)
            shown[machine->output[slot]] = true;
    }
    for (uint32_t output = 0; output < machine->outputs->size; output++)
        if (!shown[output])
            symbol_key_drop(diagram->key, output);
}

Diagram *diagram_new(const Machine *machine, Detail detail, uint32_t longest, const bool *folded)
{
    uint32_t inputs = machine->inputs->size;
    bool bits = patterns_are_bits(machine->inputs), reduces_inputs = detail == DETAIL_CARDS && !bits;
    Diagram *diagram = g_new(Diagram, 1);
    *diagram =
        (Diagram){machine, folded, g_new(GArray *, machine->states), .uniform = g_new(bool, machine->states),
                  .key = symbol_key_new(machine, longest, reduces_inputs)};
    g_autofree Behaviour *usual = g_new(Behaviour, inputs + 1);
    g_autofree Entry *entries = g_new(Entry, MAX(inputs, machine->states));
    bool else_allowed = detail != DETAIL_ALL && (!bits || patterns_are_all_vectors(machine->inputs));
    Builder builder = {diagram, detail, bits, else_allowed, usual, entries};
    for (uint32_t input = 0; input < inputs; input++)
        usual[input] = NO_BEHAVIOUR;
    for (uint32_t state = 0; state < machine->states; state++)
        diagram->uniform[state] = is_uniform(&builder, state);
    if (reduces_inputs)
        choose_usual(&builder);
    diagram->usual = usual_rules(&builder);
    for (uint32_t state = 0; state < machine->states; state++)
        diagram->rules[state] = state_rules(&builder, state);
    if (folded)
        drop_folded_outputs(diagram);
    return diagram;
}

void diagram_free(Diagram *diagram)
{
    if (!diagram)
        return;
    for (uint32_t state = 0; state < diagram->machine->states; state++)
        g_array_unref(diagram->rules[state]);
    g_free(diagram->rules);
    g_array_unref(diagram->usual);
    g_free(diagram->uniform);
    symbol_key_free(diagram->key);
    g_free(diagram);
}
