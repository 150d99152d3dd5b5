#include "formats/events_alone.h"

#include "formats/format.h"

static bool has_one_event_a_line(const Document *document)
{
    const Sample *sample = document->sample;
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++)
        if (sample_length(sample, sequence) > 1)
            return false;
    return sample->steps > 1 && g_str_equal(document->format, "traces");
}

static void join_lines(Sample *sample)
{
    sample->step_line = g_new(uint32_t, sample->steps);
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++)
        if (sample_length(sample, sequence))
            sample->step_line[sample->start[sequence]] = sample->line[sequence];
    sample->sequences = 1;
    sample->start[1] = sample->steps;
}

void events_alone_accept(Document *document, const ReadOptions *options)
{
    Sample *sample = document->sample;
    if (!sample || !sample->steps || !options->events_are_words || sample->inputs->signals ||
        sample_known_outputs(sample))
        return;
    /* A format that has labels has left them out on purpose. */
    bool has_no_labels = g_str_equal(document->format, "traces") || g_str_equal(document->format, "csv");
    if (options->kind ? !has_no_labels || kind_named(options->kind) != KIND_DFA : sample->kind != KIND_MEALY)
        return;
    if (has_one_event_a_line(document)) {
        join_lines(sample);
        document_note(document, "note: each line has one event, so the lines are taken for one trace");
    }
    sample->kind = KIND_DFA;
    alphabet_unref(sample->outputs);
    sample->outputs = alphabet_numbered(2);
    for (uint32_t word = 0; word < sample->sequences; word++)
        *sample_output_at(sample, word, sample_length(sample, word)) = ACCEPT;
    document_note(document, "events: there are no outputs, so each trace is an accepted word");
}
