#include "cli/kinds/mistakes.h"

#include "automata/circuit.h"
#include "automata/simulate.h"

typedef struct {
    uint32_t line, sequence, position;
    const char *answer; /* NULL where the machine has none */
    uint32_t stuck_in;  /* the state that has no transition for this step, or NONE */
} Mistake;

typedef struct {
    const Machine *machine;
    const Circuit *circuit; /* where there is one, it answers in place of the machine */
    const Sample *sample;
    uint32_t *input_map;
    Listing listing;
    GArray *found;
    GStringChunk *answers;
} Collector;

/* The state in which the machine cannot take one of the first `*position` inputs, which then is that step;
 * NONE if it takes them all. */
static uint32_t find_dead_end(const Collector *collector, uint32_t sequence, uint32_t *position)
{
    const Machine *machine = collector->machine;
    uint32_t state = machine->initial, first = collector->sample->start[sequence];
    for (uint32_t taken = 0; taken < *position; taken++) {
        uint32_t input = collector->input_map[collector->sample->input[first + taken]];
        if (input == NONE || machine->next[machine_transition(machine, state, input)] == NONE) {
            *position = taken + 1;
            return state;
        }
        state = machine->next[machine_transition(machine, state, input)];
    }
    return NONE;
}

static void add_mistake(Collector *collector, uint32_t sequence, uint32_t position, const char *answer,
                        uint32_t stuck_in)
{
    Mistake mistake = {sample_line_at(collector->sample, sequence, position), sequence, position,
                       stuck_in == NONE ? answer : NULL, stuck_in};
    g_array_append_val(collector->found, mistake);
}

static void collect(uint32_t sequence, uint32_t position, uint32_t answer, void *context)
{
    Collector *collector = context;
    GArray *found = collector->found;
    const Mistake *last = found->len ? &g_array_index(found, Mistake, found->len - 1) : NULL;
    if (last && last->sequence == sequence && (collector->listing == LIST_FIRST_OF_EACH || !last->answer))
        return;
    /* A DFA rejects a word that it cannot follow, but it has not seen that word rejected. */
    bool may_be_stuck = answer == NONE || collector->machine->kind == KIND_DFA;
    uint32_t stuck_in = may_be_stuck ? find_dead_end(collector, sequence, &position) : NONE;
    add_mistake(collector, sequence, position,
                answer == NONE ? NULL : collector->machine->outputs->names[answer], stuck_in);
}

/* The first mistake of a sequence. Inputs after its last known output cannot be wrong. */
static void collect_from_circuit(Collector *collector, uint32_t sequence, GString *output)
{
    const Sample *sample = collector->sample;
    uint32_t state = collector->circuit->initial, length = sample_length(sample, sequence);
    while (length && *sample_output_at(sample, sequence, length) == NONE)
        length--;
    for (uint32_t position = 1; position <= length; position++) {
        uint32_t step = sample->start[sequence] + position - 1, expected = sample->output[step];
        uint32_t next =
            circuit_step(collector->circuit, state, sample->inputs->names[sample->input[step]], output);
        if (next == NONE ||
            (expected != NONE && !patterns_agree(output->str, sample->outputs->names[expected]))) {
            add_mistake(collector, sequence, position,
                        g_string_chunk_insert_const(collector->answers, output->str),
                        next == NONE ? state : NONE);
            return;
        }
        state = next;
    }
}

static int compare_places(const void *left, const void *right)
{
    const Mistake *a = left, *b = right;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    return (a->position > b->position) - (a->position < b->position);
}

static const char *input_name(const Sample *sample, const Mistake *mistake)
{
    return sample->inputs->names[sample->input[sample->start[mistake->sequence] + mistake->position - 1]];
}

static void print_never_seen(FILE *stream, const Collector *collector, const Mistake *mistake)
{
    const Machine *machine = collector->machine;
    uint32_t state = mistake->stuck_in;
    const char *input = mistake->position ? input_name(collector->sample, mistake) : "";
    if (state == NONE)
        fprintf(stream, "never seen: the machine does not know this output\n");
    else if (collector->circuit ? !circuit_takes(collector->circuit, input)
                                : alphabet_find(machine->inputs, input) == NONE)
        fprintf(stream, "never seen: '%s' is unknown to the machine\n", input);
    else if (machine->names)
        fprintf(stream, "never seen: state %s has no transition for '%s'\n", machine->names[state], input);
    else
        fprintf(stream, "never seen: state s%u has no transition for '%s'\n", state, input);
}

static void print_contradiction(FILE *stream, const Collector *collector, const Mistake *mistake)
{
    const Sample *sample = collector->sample;
    uint32_t output = *sample_output_at(sample, mistake->sequence, mistake->position);
    const char *given = sample->outputs->names[output];
    const char *answer = mistake->answer;
    if (collector->listing == LIST_FIRST_OF_EACH)
        fprintf(stream, "contradiction: ");
    if (sample->kind == KIND_DFA && collector->machine->kind == KIND_DFA)
        fprintf(stream, "the word is %s, but the machine %s it\n", output == ACCEPT ? "positive" : "negative",
                output == ACCEPT ? "rejects" : "accepts");
    else if (mistake->position == 0)
        fprintf(stream, "the initial output is '%s', but the machine's is '%s'\n", given, answer);
    else
        fprintf(stream, "'%s' is answered with '%s', but the machine answers '%s'\n",
                input_name(sample, mistake), given, answer);
}

MistakeCounts mistakes_print(FILE *stream, const Document *machine, const Sample *sample, const char *name,
                             Listing listing)
{
    g_autofree uint32_t *input_map = alphabet_map(sample->inputs, machine->machine->inputs);
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(Mistake));
    g_autoptr(GStringChunk) answers = g_string_chunk_new(256);
    g_autoptr(GString) output = g_string_new(NULL);
    Collector collector = {machine->machine, machine->circuit, sample, input_map, listing, found, answers};
    for (uint32_t sequence = 0; machine->circuit && sequence < sample->sequences; sequence++)
        collect_from_circuit(&collector, sequence, output);
    if (!machine->circuit)
        simulate_mistakes(machine->machine, sample, collect, &collector);
    g_array_sort(found, compare_places);

    MistakeCounts counts = {0};
    for (guint i = 0; i < found->len; i++) {
        const Mistake *mistake = &g_array_index(found, Mistake, i);
        fprintf(stream, "%s%s:%u: step %u: ", listing == LIST_AS_NOISE ? "judged_wrong: " : "", name,
                mistake->line, mistake->position);
        (!mistake->answer ? print_never_seen : print_contradiction)(stream, &collector, mistake);
        ++*(!mistake->answer ? &counts.never_seen : &counts.contradicted);
    }
    return counts;
}
