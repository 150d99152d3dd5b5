#include "formats/csv/log.h"

#include "base/error.h"
#include "formats/csv/cell.h"
#include "formats/csv/endpoints.h"
#include "formats/csv/sort.h"
#include "formats/rewrite.h"

typedef struct {
    uint32_t row, line;
} Jump;

/* What is needed only until the rows are in order. */
typedef struct {
    const Columns *columns;
    Document *document;
    Role detail;
    Interner *traces;
    uint32_t *trace_of_row;
    uint32_t rows, capacity, last_line;
    OrderColumn *order, *counter;
    GString *joined, *cells, *symbol_cells, *detail_cells;
    Endpoints ends;
    Rewriter *rewriter;
    GRegex *trace_pattern;
    uint32_t rows_without_trace;
} Reader;

static void reader_clear(Reader *reader)
{
    interner_free(reader->traces);
    g_free(reader->trace_of_row);
    order_column_free(reader->order);
    order_column_free(reader->counter);
    g_string_free(reader->joined, true);
    g_string_free(reader->cells, true);
    g_string_free(reader->symbol_cells, true);
    g_string_free(reader->detail_cells, true);
    endpoints_clear(&reader->ends);
    rewriter_free(reader->rewriter);
    g_clear_pointer(&reader->trace_pattern, g_regex_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, reader_clear)

void log_clear(Log *log)
{
    interner_free(log->events);
    g_free(log->event_of_row);
    g_free(log->start);
    g_free(log->rows);
    g_clear_pointer(&log->jumps, g_array_unref);
}

uint32_t log_line(const Log *log, uint32_t row)
{
    const Jump *jumps = (const Jump *)log->jumps->data;
    for (uint32_t count = log->jumps->len; count > 1; count -= count / 2)
        jumps += jumps[count / 2].row <= row ? count / 2 : 0;
    return jumps->line + (row - jumps->row);
}

static inline bool add_place(Reader *reader, const Rows *rows, GError **error)
{
    const uint32_t *column = reader->columns->column;
    /* A counter only breaks ties, so the log does without one that has gaps. */
    if (reader->counter && !order_column_add(reader->counter, rows_cell(rows, column[COLUMN_COUNTER])))
        g_clear_pointer(&reader->counter, order_column_free);
    Field cell = columns_cell(reader->columns, rows, COLUMN_ORDER, reader->cells);
    if (column[COLUMN_DATE] != NONE)
        cell = fields_join(reader->joined, rows_cell(rows, column[COLUMN_DATE]), ' ', cell);
    if (!reader->order || order_column_add(reader->order, cell))
        return true;
    return fail_at(error, reader->document->name, rows->line,
                   "'%.*s' in the order column '%s' is not a number or a time%s; name another with "
                   "--order-column, or 'none' for the order of the rows",
                   FIELD_SHOWN(cell), reader->columns->names[column[COLUMN_ORDER]],
                   reader->rows ? " like those above it" : "");
}

static inline bool add_event(Reader *reader, const Rows *rows, Field symbol, Log *log, GError **error)
{
    const Columns *columns = reader->columns;
    Field detail = columns_cell(columns, rows, reader->detail, reader->detail_cells);
    if (reader->rewriter && reader->detail == COLUMN_OUTPUT && detail.length && !field_is(detail, "?") &&
        !rewriter_apply(reader->rewriter, &detail))
        detail.length = 0;
    if (columns_direct_by_ends(columns)) {
        const char *direction = endpoints_direction(&reader->ends, rows);
        if (!direction)
            return fail_at(error, reader->document->name, rows->line,
                           "'%s' is not the one or the other of '%.*s' and '%.*s'; give an address or port "
                           "that only the server has with --server, or only the client with --client",
                           columns->server ? columns->server : columns->client,
                           FIELD_SHOWN(reader->ends.source), FIELD_SHOWN(reader->ends.destination));
        detail = (Field){direction, strlen(direction)};
    }
    log->event_of_row[reader->rows] =
        intern_field(log->events, fields_join(reader->joined, symbol, '\0', detail));
    return true;
}

/* Empty if the pattern is not found. */
static Field trace_by_pattern(Reader *reader, const Rows *rows)
{
    Field cell = columns_cell(reader->columns, rows, COLUMN_TRACE, reader->cells);
    g_autoptr(GMatchInfo) match = NULL;
    int start = -1, end = -1;
    if (g_regex_match_full(reader->trace_pattern, cell.bytes, (gssize)cell.length, 0, 0, &match, NULL))
        g_match_info_fetch_pos(match, g_regex_get_capture_count(reader->trace_pattern) > 0, &start, &end);
    return (Field){cell.bytes + MAX(start, 0), end - start};
}

static inline bool add_row(Reader *reader, const Rows *rows, Log *log, GError **error)
{
    const Columns *columns = reader->columns;
    const char *file = reader->document->name;
    if (rows->count > columns->count)
        return fail_at(error, file, rows->line,
                       "the row has %u cells, but the header names %u; quote a cell that holds the separator",
                       rows->count, columns->count);
    if (rows->width == 1 && columns->count > 1)
        return fail_at(error, file, rows->line, "'%.*s' is not a row of the table, as it has no separator",
                       FIELD_SHOWN(rows->cells[0]));
    Field symbol = columns_cell(columns, rows, COLUMN_SYMBOL, reader->symbol_cells);
    if (reader->rewriter && symbol.length && !rewriter_apply(reader->rewriter, &symbol))
        return true;
    uint32_t found = NONE;
    if (reader->trace_pattern) {
        Field name = trace_by_pattern(reader, rows);
        reader->rows_without_trace += !name.length;
        if (!name.length)
            return true;
        found = intern_field(reader->traces, name);
    }
    if (!add_place(reader, rows, error))
        return false;
    if (reader->rows == reader->capacity) {
        reader->capacity = reader->capacity * 2 + 1024;
        reader->trace_of_row = g_renew(uint32_t, reader->trace_of_row, reader->capacity);
        log->event_of_row = g_renew(uint32_t, log->event_of_row, reader->capacity);
    }
    if (rows->line != ++reader->last_line) {
        g_array_append_vals(log->jumps, &(Jump){reader->rows, rows->line}, 1);
        reader->last_line = rows->line;
    }
    if (columns_have(columns, COLUMN_SOURCE))
        endpoints_read(&reader->ends, rows);
    if (!add_event(reader, rows, symbol, log, error))
        return false;
    Field trace = columns->trace_from_ends ? endpoints_connection(&reader->ends)
                                           : columns_cell(columns, rows, COLUMN_TRACE, reader->cells);
    if (!trace.length && columns_have(columns, COLUMN_TRACE))
        return fail_at(error, file, rows->line, "the trace column '%s' is empty; fill it in on every row",
                       columns->names[columns->column[COLUMN_TRACE]]);
    reader->trace_of_row[reader->rows++] = found != NONE ? found : intern_field(reader->traces, trace);
    return true;
}

static bool read_rows(Reader *reader, Text *text, Log *log, GError **error)
{
    const Columns *columns = reader->columns;
    g_auto(Rows) rows = rows_start(columns->start, columns->line, columns->dialect);
    rows.text = text;
    rows_next(&rows);
    while (rows_next(&rows))
        if (!columns_are_described_by(columns, &rows) && !add_row(reader, &rows, log, error))
            return false;
    return !rows.problem || fail_at(error, reader->document->name, rows.line, "%s", rows.problem);
}

static char **trace_names(const Interner *traces)
{
    char **names = g_new0(char *, interner_size(traces) + 1);
    for (uint32_t trace = 0; trace < interner_size(traces); trace++)
        names[trace] = g_strdup(cell_name(interner_name(traces, trace)));
    return names;
}

static void group_rows(Reader *reader, Log *log)
{
    g_autofree uint32_t *trace_of_row = g_steal_pointer(&reader->trace_of_row);
    uint32_t *start = log->start = g_new0(uint32_t, log->traces + 2);
    for (uint32_t row = 0; row < reader->rows; row++)
        start[trace_of_row[row] + 2]++;
    for (uint32_t trace = 0; trace < log->traces; trace++)
        start[trace + 2] += start[trace + 1];
    log->rows = g_new(uint32_t, reader->rows + 1);
    for (uint32_t row = 0; row < reader->rows; row++)
        log->rows[start[trace_of_row[row] + 1]++] = row;
}

/* An "id" may number the rows. Without a trace column, a counter that repeats may number or divide traces. */
static bool check_traces(const Reader *reader, const Log *log, GError **error)
{
    const Columns *columns = reader->columns;
    const char *file = reader->document->name;
    uint32_t trace_column = columns->column[COLUMN_TRACE];
    if (trace_column != NONE)
        return reader->rows < 2 || log->traces < reader->rows ||
               fail_at(error, file, columns->line,
                       "'%s' differs on every row, so it may number the rows; name the column of the traces "
                       "with --trace-column ('none' for a single trace)",
                       columns->names[trace_column]);
    Course course = reader->order ? order_column_course(reader->order, log) : (Course){0};
    return (!course.falls && (columns->timed || !course.ties)) ||
           fail_at(error, file, columns->line,
                   "'%s' does not rise from row to row, so there may be several traces; name their column "
                   "with --trace-column ('none' for a single trace)",
                   columns->names[columns->column[COLUMN_ORDER]]);
}

static bool compile_trace_pattern(Reader *reader, const char *pattern, GError **error)
{
    if (!pattern)
        return true;
    if (!columns_have(reader->columns, COLUMN_TRACE))
        return fail(error, "--trace-pattern needs a --trace-column to look in");
    reader->trace_pattern = g_regex_new(pattern, G_REGEX_OPTIMIZE, 0, error);
    g_prefix_error(error, "--trace-pattern '%s': ", pattern);
    return reader->trace_pattern;
}

bool log_read(Text *text, const Columns *columns, const ReadOptions *options, Document *document, Log *log,
              GError **error)
{
    const uint32_t *column = columns->column;
    g_auto(Reader) reader = {
        .columns = columns,
        .document = document,
        .detail = columns_have(columns, COLUMN_OUTPUT)  ? COLUMN_OUTPUT
                  : columns_have(columns, COLUMN_LABEL) ? COLUMN_LABEL
                                                        : COLUMN_DIRECTION,
        .traces = interner_new(),
        .order = column[COLUMN_ORDER] != NONE ? order_column_new(columns->dialect.separator) : NULL,
        .counter = column[COLUMN_COUNTER] != NONE ? order_column_new(columns->dialect.separator) : NULL,
        .joined = g_string_new(NULL),
        .cells = g_string_new(NULL),
        .symbol_cells = g_string_new(NULL),
        .detail_cells = g_string_new(NULL),
        .ends = endpoints_start(columns),
    };
    *log = (Log){.events = interner_new(), .jumps = g_array_new(false, false, sizeof(Jump))};
    if (!rewriter_new(options, &reader.rewriter, error) ||
        !compile_trace_pattern(&reader, options->trace_pattern, error) ||
        !read_rows(&reader, text, log, error))
        return false;
    if (reader.rows_without_trace && !reader.rows)
        return fail_at(error, document->name, 0, "--trace-pattern '%s' is found in no row",
                       options->trace_pattern);
    if (reader.rows_without_trace)
        document_note(document, "note: --trace-pattern is not found in %u of the rows, which are left out",
                      reader.rows_without_trace);
    if (reader.rewriter)
        rewriter_describe(reader.rewriter, document);
    log->traces = interner_size(reader.traces);
    group_rows(&reader, log);
    if (columns->trace_in_doubt && !check_traces(&reader, log, error))
        return false;
    if (column[COLUMN_TRACE] != NONE || columns->trace_from_ends)
        document->trace_names = trace_names(reader.traces);
    g_clear_pointer(&reader.traces, interner_free);
    return !reader.order || sort_log(log, columns, reader.order, reader.counter, options, document, error);
}
