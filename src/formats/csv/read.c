/* Turns a log's events into sequences: replies join the request before them. */
#include "base/error.h"
#include "formats/csv/bit_columns.h"
#include "formats/csv/cell.h"
#include "formats/csv/csv.h"
#include "formats/csv/events.h"
#include "formats/csv/roles.h"

/* The input that replies answer when they come before any request, as a server's greeting does. */
static const char OPENING[] = "(start)";

typedef struct {
    SampleReader *reader;
    Log *log;
    const Event *events;
    Interner *replies;
    bool separate_rows; /* for requests and replies */
    GString *joined;
    uint32_t silent, joint, openings;
} Assembler;

static inline const Event *event_at(const Assembler *assembler, uint32_t place)
{
    return &assembler->events[assembler->log->event_of_row[assembler->log->rows[place]]];
}

static uint32_t intern_text(Interner *interner, const char *text)
{
    return interner_add(interner, text, strlen(text));
}

/* A backslash keeps one reply "a;b" apart from the two replies "a" and "b". */
static uint32_t join_replies(Assembler *assembler, uint32_t first, uint32_t end, bool escape)
{
    GString *joined = g_string_truncate(assembler->joined, 0);
    for (uint32_t place = first, count = 0; place < end; place++) {
        uint32_t reply = event_at(assembler, place)->output;
        if (reply == NONE)
            continue;
        if (count++)
            g_string_append_c(joined, ';');
        for (const char *at = interner_name(assembler->replies, reply); *at; at++) {
            if (*at == ';' && escape)
                g_string_append_c(joined, '\\');
            g_string_append_c(joined, *at);
        }
    }
    return interner_add(assembler->reader->outputs, joined->str, joined->len);
}

/* The replies of one step, which ends where the next request starts. */
typedef struct {
    uint32_t end, count, first_reply;
    bool unknown;
} Replies;

static inline Replies gather_replies(const Assembler *assembler, uint32_t place, uint32_t limit)
{
    Replies replies = {place, .first_reply = place};
    const Event *event = event_at(assembler, place);
    do {
        replies.unknown |= event->unknown;
        if (event->output != NONE && replies.count++ == 0)
            replies.first_reply = replies.end;
    } while (++replies.end < limit && (event = event_at(assembler, replies.end))->input == NONE);
    return replies;
}

static inline uint32_t output_of(Assembler *assembler, uint32_t place, Replies replies)
{
    assembler->joint += replies.count > 1;
    if (replies.count)
        return join_replies(assembler, place, replies.end, replies.count > 1 || assembler->separate_rows);
    assembler->silent += !replies.unknown;
    return replies.unknown ? NONE : intern_text(assembler->reader->outputs, CSV_SILENCE);
}

/* A trace has at most a step for each row, so the steps' lines can overwrite the rows already read. */
static inline void add_step(Assembler *assembler, uint32_t input, uint32_t output, uint32_t place)
{
    Sample *sample = assembler->reader->sample;
    assembler->log->rows[sample->steps] = log_line(assembler->log, assembler->log->rows[place]);
    sample_add_step(sample, input, output);
}

static void add_trace(Assembler *assembler, uint32_t place, uint32_t limit, Kind kind)
{
    Sample *sample = assembler->reader->sample;
    while (place < limit) {
        uint32_t input = event_at(assembler, place)->input;
        Replies replies = gather_replies(assembler, place, limit);
        if (input != NONE) {
            add_step(assembler, input, output_of(assembler, place, replies), replies.first_reply);
        } else if (replies.count && kind != KIND_MEALY) {
            sample->initial_output[sample->sequences - 1] = output_of(assembler, place, replies);
        } else if (replies.count) {
            assembler->openings++;
            add_step(assembler, intern_text(assembler->reader->inputs, OPENING),
                     output_of(assembler, place, replies), replies.first_reply);
        }
        place = replies.end;
    }
}

static bool add_word(Assembler *assembler, uint32_t place, uint32_t limit, GError **error)
{
    SampleReader *reader = assembler->reader;
    uint32_t label = NONE;
    for (; place < limit; place++) {
        const Event *event = event_at(assembler, place);
        if (event->output != NONE && label != NONE && event->output != label) {
            reader->line = log_line(assembler->log, assembler->log->rows[place]);
            return sample_reader_fail(reader, error,
                                      "the label differs from that of an earlier row of the same trace; "
                                      "--output-column reads a column as the output of each step");
        }
        label = MIN(label, event->output);
        if (event->input != NONE)
            add_step(assembler, event->input, NONE, place);
    }
    uint32_t word = reader->sample->sequences - 1;
    *sample_output_at(reader->sample, word, sample_length(reader->sample, word)) = label;
    return true;
}

static void describe(const Assembler *assembler, Document *document)
{
    if (assembler->silent)
        document_note(document, "without_reply: %u (their output is " CSV_SILENCE ")", assembler->silent);
    if (assembler->joint)
        document_note(document, "with_several_replies: %u (joined by ;)", assembler->joint);
    if (assembler->openings)
        document_note(document, "opening_with_a_reply: %u (it answers the input %s)", assembler->openings,
                      OPENING);
}

bool csv_read_sample(Text *text, const ReadOptions *options, Document *document, GError **error)
{
    g_auto(Columns) columns = {0};
    g_auto(Log) log = {0};
    if (!columns_find(text, options, document->name, &columns, error))
        return false;
    columns_describe(&columns, options, document);
    if (!log_read(text, &columns, options, document, &log, error))
        return false;
    g_auto(SampleReader) reader = sample_reader_start(document);
    g_autoptr(Interner) replies = interner_new();
    g_autofree Event *events = events_interpret(&log, &columns, options, &reader, replies, error);
    if (!events)
        return false;

    bool words = columns.column[COLUMN_LABEL] != NONE;
    Kind kind = kind_asked(options, words ? KIND_DFA : columns.moore ? KIND_MOORE : KIND_MEALY);
    g_autoptr(GString) joined = g_string_new(NULL);
    Assembler assembler = {&reader, &log, events, replies, columns_give_directions(&columns), joined};
    sample_reserve_steps(reader.sample, log.start[log.traces]);
    for (uint32_t trace = 0; trace < log.traces; trace++) {
        uint32_t first = log.start[trace], limit = log.start[trace + 1];
        sample_add_sequence(reader.sample, NONE, log_line(&log, log.rows[first]));
        if (!words)
            add_trace(&assembler, first, limit, kind);
        else if (!add_word(&assembler, first, limit, error))
            return false;
    }
    reader.sample->step_line = g_steal_pointer(&log.rows);
    describe(&assembler, document);
    if (!sample_reader_finish(&reader, kind, options, error))
        return false;
    bit_columns_name_signals(&columns, document->sample);
    return true;
}
