#include "formats/csv/events.h"

#include "base/error.h"
#include "formats/csv/cell.h"
#include "formats/csv/directions.h"

#include <math.h>

static uint32_t intern_cell(Interner *interner, const char *cell)
{
    const char *name = cell_name(cell);
    return *cell ? interner_add(interner, name, strlen(name)) : NONE;
}

static void point_at(SampleReader *reader, const Log *log, uint32_t event)
{
    uint32_t row = 0;
    while (log->event_of_row[row] != event)
        row++;
    reader->line = log_line(log, row);
}

static bool parse_label(const char *word, uint32_t *label)
{
    const char *const yes[] = {"+", "true", "yes", "accept", "accepted", "positive", "pos", NULL};
    const char *const no[] = {"-", "false", "no", "reject", "rejected", "negative", "neg", NULL};
    g_autofree char *lower = g_ascii_strdown(word, -1);
    char *end;
    double number = g_ascii_strtod(lower, &end);
    if (!*lower || *end)
        number = g_strv_contains(yes, lower) ? 1 : g_strv_contains(no, lower) ? 0 : NAN;
    *label = number == 1 ? ACCEPT : number == 0 ? REJECT : NONE;
    return *label != NONE || number == -1 || !*word || strcmp(word, "?") == 0;
}

static bool interpret_labels(const Log *log, Event *events, SampleReader *reader, GError **error)
{
    for (uint32_t event = 0; event < interner_size(log->events); event++) {
        const char *word = cell_name(log_detail(log, event));
        uint32_t label;
        if (!parse_label(word, &label)) {
            point_at(reader, log, event);
            return sample_reader_fail(reader, error,
                                      "the label '%s' is not 1, 0 or ?; --output-column reads a column as "
                                      "outputs, and --label-column none ignores it",
                                      word);
        }
        events[event] =
            (Event){intern_cell(reader->inputs, log_symbol(log, event)), sample_reader_label(reader, label)};
    }
    return true;
}

/* Where the user names the requests' direction, every other one marks a reply. */
static Direction direction_given(const char *word, const char *request, bool *certain)
{
    if (!request || !*word)
        return direction_of(word, certain);
    *certain = true;
    return g_ascii_strcasecmp(word, request) == 0 ? DIRECTION_REQUEST : DIRECTION_REPLY;
}

static bool is_reply(const Log *log, const Event *events, uint32_t place)
{
    return events[log->event_of_row[log->rows[place]]].input == NONE;
}

/* A log in which most traces would open with a reply may have been read from the wrong side. */
static bool mostly_opens_with_reply(const Log *log, const Event *events)
{
    uint32_t opened_by_reply = 0;
    for (uint32_t trace = 0; trace < log->traces; trace++)
        opened_by_reply += is_reply(log, events, log->start[trace]);
    return opened_by_reply > log->traces / 2;
}

static bool interpret_directions(const Log *log, const char *wanted, Event *events, SampleReader *reader,
                                 Interner *replies, GError **error)
{
    const char *request = NULL, *reply = NULL;
    bool any_certain = false;
    for (uint32_t event = 0; event < interner_size(log->events); event++) {
        const char *word = cell_name(log_detail(log, event)), *symbol = log_symbol(log, event);
        bool certain;
        Direction direction = direction_given(word, wanted, &certain);
        any_certain |= certain;
        if (direction == DIRECTION_UNKNOWN || (direction == DIRECTION_REQUEST && !*symbol)) {
            point_at(reader, log, event);
            if (direction == DIRECTION_REQUEST || !*word)
                return sample_reader_fail(reader, error, "the row has no %s", *word ? "symbol" : "direction");
            return sample_reader_fail(reader, error,
                                      "the direction '%s' is not a usual one; say which direction marks the "
                                      "requests with --request",
                                      word);
        }
        if (direction == DIRECTION_REQUEST) {
            events[event] = (Event){intern_cell(reader->inputs, symbol), NONE};
            request = request ? request : word;
        } else {
            events[event] = (Event){NONE, intern_cell(replies, symbol)};
            reply = reply ? reply : word;
        }
    }
    if (!request)
        return fail_at(error, reader->document->name, 0,
                       "no row is a request, and replies have the direction '%s'; say which direction marks "
                       "the requests with --request",
                       reply);
    document_note(reader->document, "request_direction: %s", request);
    return any_certain || !mostly_opens_with_reply(log, events) ||
           fail_at(error, reader->document->name, 0,
                   "most traces open with '%s', which usually marks a reply; say which direction marks the "
                   "requests, with --request '%s' or --request '%s'",
                   reply, reply, request);
}

/* The end that takes part in every row may as well be a client of several servers. Then it speaks first; or,
 * if they greet it, it never has the last word, and any port of its own is a temporary one. */
static bool check_server(const Log *log, const Event *events, const Columns *columns, const char *file,
                         GError **error)
{
    enum { FIRST_TEMPORARY_PORT = 32768 };
    const char *port = columns->further[COLUMN_SOURCE].count ? strrchr(columns->server, ':') : NULL;
    bool serves = port && g_ascii_strtoull(port + 1, NULL, 10) < FIRST_TEMPORARY_PORT;
    uint32_t trace = 0;
    for (; trace < log->traces && !is_reply(log, events, log->start[trace]); trace++)
        serves |= is_reply(log, events, log->start[trace + 1] - 1);
    bool speaks_first = trace < log->traces;
    return (serves && !speaks_first) ||
           fail_at(
               error, file, log_line(log, log->rows[speaks_first ? log->start[trace] : 0]),
               "'%s' takes part in every row, but %s, as a client might; say which it is with --server '%s' "
               "or --client '%s'",
               columns->server, speaks_first ? "speaks first here" : "never has the last word",
               columns->server, columns->server);
}

Event *events_interpret(const Log *log, const Columns *columns, const ReadOptions *options,
                        SampleReader *reader, Interner *replies, GError **error)
{
    uint32_t count = interner_size(log->events);
    g_autofree Event *events = g_new0(Event, count + 1);
    bool understood = true;
    if (count && columns_direct_by_ends(columns)) {
        understood = interpret_directions(log, NULL, events, reader, replies, error) &&
                     (options->server || options->client ||
                      check_server(log, events, columns, reader->document->name, error));
    } else if (count && columns->column[COLUMN_DIRECTION] != NONE) {
        understood = interpret_directions(log, options->request, events, reader, replies, error);
    } else if (columns->column[COLUMN_LABEL] != NONE) {
        understood = interpret_labels(log, events, reader, error);
    } else {
        for (uint32_t event = 0; event < count; event++) {
            const char *output = log_detail(log, event);
            bool unknown = columns->column[COLUMN_OUTPUT] == NONE || strcmp(output, "?") == 0;
            events[event] = (Event){intern_cell(reader->inputs, log_symbol(log, event)),
                                    unknown ? NONE : intern_cell(replies, output), unknown};
        }
    }
    return understood ? g_steal_pointer(&events) : NULL;
}
