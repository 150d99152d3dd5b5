#include "cli/kinds/mistakes.h"

typedef struct {
    FollowFinding finding;
    const char *file;
    uint32_t line;
} Mistake;

typedef struct {
    const Document *document;
    const Sample *sample;
    const char *name;
    Listing listing;
    GArray *found;
    GStringChunk *answers;
} Collector;

static void collect(const FollowFinding *finding, void *context)
{
    Collector *collector = context;
    GArray *found = collector->found;
    Mistake mistake = {*finding, sample_file(collector->sample, finding->sequence, collector->name),
                       sample_line_at(collector->sample, finding->sequence, finding->position)};
    if (finding->answer)
        mistake.finding.answer = g_string_chunk_insert_const(collector->answers, finding->answer);
    g_array_append_val(found, mistake);
}

static int compare_places(const void *left, const void *right)
{
    const Mistake *a = left, *b = right;
    if (a->file != b->file)
        return g_strcmp0(a->file, b->file);
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    return (a->finding.position > b->finding.position) - (a->finding.position < b->finding.position);
}

static const char *input_name(const Sample *sample, const FollowFinding *finding)
{
    if (!finding->position)
        return "";
    return sample->inputs->names[sample->input[sample->start[finding->sequence] + finding->position - 1]];
}

static void print_never_seen(FILE *stream, const Collector *collector, const FollowFinding *finding)
{
    const Machine *machine = collector->document->machine;
    const Circuit *circuit = collector->document->circuit;
    const char *input = input_name(collector->sample, finding);
    fputs("never seen: ", stream);
    if (finding->kind == FINDING_UNANSWERED)
        fputs(machine->kind == KIND_DFA ? "no word is known to end here\n"
                                        : "the machine does not know this output\n",
              stream);
    else if (!finding->position)
        fputs("no state is known to begin like this\n", stream);
    else if (circuit ? !circuit_takes(circuit, input) : alphabet_find(machine->inputs, input) == NONE)
        fprintf(stream, "'%s' is unknown to the machine\n", input);
    else if (finding->state == NONE)
        fprintf(stream, "the state is uncertain, but no likely one has this step on '%s'\n", input);
    else if (machine->names)
        fprintf(stream, "state %s has no transition for '%s'\n", machine->names[finding->state], input);
    else
        fprintf(stream, "state s%u has no transition for '%s'\n", finding->state, input);
}

static void print_contradiction(FILE *stream, const Collector *collector, const FollowFinding *finding)
{
    const Sample *sample = collector->sample;
    uint32_t output = *sample_output_at(sample, finding->sequence, finding->position);
    const char *given = sample->outputs->names[output], *answer = finding->answer;
    if (collector->listing != LIST_AS_NOISE)
        fputs("contradiction: ", stream);
    if (sample->kind == KIND_DFA && collector->document->machine->kind == KIND_DFA)
        fprintf(stream, "the word is %s, but the machine %s it\n", output == ACCEPT ? "positive" : "negative",
                output == ACCEPT ? "rejects" : "accepts");
    else if (!answer)
        fprintf(stream, "no state that the machine may be in gives the output '%s' here\n", given);
    else if (finding->position == 0)
        fprintf(stream, "the initial output is '%s', but the machine's is '%s'\n", given, answer);
    else
        fprintf(stream, "'%s' is answered with '%s', but the machine answers '%s'\n",
                input_name(sample, finding), given, answer);
}

FollowCounts mistakes_print(FILE *stream, const Document *machine, const Sample *sample, const char *name,
                            Listing listing)
{
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(Mistake));
    g_autoptr(GStringChunk) answers = g_string_chunk_new(256);
    Collector collector = {machine, sample, name, listing, found, answers};
    Following following = {machine->machine, machine->circuit, listing == LIST_FROM_MID_RUN, collect,
                           &collector};
    FollowCounts counts = follow_sample(&following, sample);
    g_array_sort(found, compare_places);
    for (guint i = 0; i < found->len; i++) {
        const Mistake *mistake = &g_array_index(found, Mistake, i);
        const FollowFinding *finding = &mistake->finding;
        fprintf(stream, "%s%s:%u: step %u: ", listing == LIST_AS_NOISE ? "judged_wrong: " : "", mistake->file,
                mistake->line, finding->position);
        (finding->kind == FINDING_WRONG ? print_contradiction : print_never_seen)(stream, &collector,
                                                                                  finding);
    }
    return counts;
}
