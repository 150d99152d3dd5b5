#include "cli/mistakes.h"

#include "automata/simulate.h"

typedef struct {
    uint32_t line, sequence, position, answer;
} Mistake;

typedef struct {
    const Machine *machine;
    const Sample *sample;
    uint32_t *input_map;
    Listing listing;
    GArray *found;
} Collector;

/* The last state that the machine reaches within `*position` inputs. If it cannot take some step, that
 * becomes `*position`, and `*stuck` is set. */
static uint32_t follow(const Collector *collector, uint32_t sequence, uint32_t *position, bool *stuck)
{
    const Machine *machine = collector->machine;
    uint32_t state = machine->initial, first = collector->sample->start[sequence];
    for (uint32_t taken = 0; taken < *position; taken++) {
        uint32_t input = collector->input_map[collector->sample->input[first + taken]];
        if (input == NONE || machine->next[machine_transition(machine, state, input)] == NONE) {
            *position = taken + 1;
            *stuck = true;
            break;
        }
        state = machine->next[machine_transition(machine, state, input)];
    }
    return state;
}

static void collect(uint32_t sequence, uint32_t position, uint32_t answer, void *context)
{
    Collector *collector = context;
    GArray *found = collector->found;
    const Mistake *last = found->len ? &g_array_index(found, Mistake, found->len - 1) : NULL;
    if (last && last->sequence == sequence &&
        (collector->listing == LIST_FIRST_OF_EACH || last->answer == NONE))
        return;
    /* A DFA rejects a word that it cannot follow, but it has not seen that word rejected. */
    bool stuck = false;
    if (answer == NONE || collector->machine->kind == KIND_DFA)
        follow(collector, sequence, &position, &stuck);
    Mistake mistake = {sample_line_at(collector->sample, sequence, position), sequence, position,
                       stuck ? NONE : answer};
    g_array_append_val(found, mistake);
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
    uint32_t position = mistake->position;
    bool stuck = false;
    uint32_t state = follow(collector, mistake->sequence, &position, &stuck);
    const char *input = position ? input_name(collector->sample, mistake) : NULL;
    if (!stuck)
        fprintf(stream, "never seen: the machine does not know this output\n");
    else if (alphabet_find(machine->inputs, input) == NONE)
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
    const char *answer = collector->machine->outputs->names[mistake->answer];
    if (collector->listing == LIST_FIRST_OF_EACH)
        fprintf(stream, "contradiction: ");
    if (sample->kind == KIND_DFA && collector->machine->kind == KIND_DFA)
        fprintf(stream, "the word is %s, but the machine %s it\n", output == ACCEPT ? "positive" : "negative",
                mistake->answer == ACCEPT ? "accepts" : "rejects");
    else if (mistake->position == 0)
        fprintf(stream, "the initial output is '%s', but the machine's is '%s'\n", given, answer);
    else
        fprintf(stream, "'%s' is answered with '%s', but the machine answers '%s'\n",
                input_name(sample, mistake), given, answer);
}

MistakeCounts mistakes_print(FILE *stream, const Machine *machine, const Sample *sample, const char *name,
                             Listing listing)
{
    g_autofree uint32_t *input_map = alphabet_map(sample->inputs, machine->inputs);
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(Mistake));
    Collector collector = {machine, sample, input_map, listing, found};
    simulate_mistakes(machine, sample, collect, &collector);
    g_array_sort(found, compare_places);

    MistakeCounts counts = {0};
    for (guint i = 0; i < found->len; i++) {
        const Mistake *mistake = &g_array_index(found, Mistake, i);
        fprintf(stream, "%s%s:%u: step %u: ", listing == LIST_AS_NOISE ? "judged_wrong: " : "", name,
                mistake->line, mistake->position);
        (mistake->answer == NONE ? print_never_seen : print_contradiction)(stream, &collector, mistake);
        ++*(mistake->answer == NONE ? &counts.never_seen : &counts.contradicted);
    }
    return counts;
}
