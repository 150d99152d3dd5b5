#include "formats/csv/roles.h"

#include "base/error.h"
#include "base/suggest.h"
#include "formats/csv/directions.h"
#include "formats/csv/endpoints.h"
#include "formats/csv/header.h"
#include "formats/csv/units.h"

typedef struct {
    Columns *columns;
    const ReadOptions *options;
    const char *file;
    Rows *first_row;
} Finder;

static bool take(const Finder *finder, Role role, uint32_t column, GError **error)
{
    Further *further = &finder->columns->further[role];
    if (further->count == G_N_ELEMENTS(further->column))
        return fail(error, "--%s-column: at most %u columns can be joined", role_name(role),
                    further->count + 1);
    if (columns_have(finder->columns, role))
        further->column[further->count++] = column;
    else
        finder->columns->column[role] = column;
    return true;
}

/* `wanted` is the name of a column, or else a list of names between commas. */
static bool take_called(const Finder *finder, Role role, const char *wanted, GError **error)
{
    const Columns *columns = finder->columns;
    uint32_t found = NONE;
    for (uint32_t column = 0; column < columns->count; column++) {
        if (!header_is_called(columns_name(columns, column), wanted))
            continue;
        if (found != NONE)
            return fail_at(error, finder->file, columns->line, "two columns are called '%s'", wanted);
        found = column;
    }
    if (found != NONE)
        return take(finder, role, found, error);
    if (strchr(wanted, ',')) {
        g_auto(GStrv) parts = g_strsplit(wanted, ",", -1);
        for (char **part = parts; *part; part++)
            if (!take_called(finder, role, g_strstrip(*part), error))
                return false;
        return true;
    }
    g_autofree char *hint = suggest_name(wanted, (const char *const *)columns->names);
    return strcmp(wanted, "none") == 0 ||
           fail_at(error, finder->file, columns->line, "--%s-column: there is no column '%s'%s",
                   role_name(role), wanted, hint);
}

static bool take_wanted(const Finder *finder, Role role, GError **error)
{
    const char *wanted;
    for (size_t index = 0; (wanted = header_wanted(finder->options, role, index)); index++)
        if (!take_called(finder, role, wanted, error))
            return false;
    return true;
}

/* A "line" or a "packet" may as well hold the message. */
static bool may_hold(const Finder *finder, uint32_t column, Role role)
{
    Field cell = rows_cell(finder->first_row, column);
    return columns_is_free(finder->columns, column) &&
           (role != COLUMN_COUNTER || !cell.length || g_ascii_isdigit(*cell.bytes) || *cell.bytes == '-');
}

static bool take_usual(const Finder *finder, Role role, GError **error)
{
    Columns *columns = finder->columns;
    if (header_wanted(finder->options, role, 0) || columns_have(columns, role))
        return true;
    uint32_t best = NONE, rival = NONE, best_rank = NONE;
    for (uint32_t column = 0; column < columns->count; column++) {
        uint32_t rank =
            may_hold(finder, column, role) ? header_rank(columns_name(columns, column), role) : NONE;
        if (rank < best_rank) {
            best = column;
            best_rank = rank;
            rival = NONE;
        } else if (rank == best_rank && rank != NONE) {
            rival = column;
        }
    }
    columns->column[role] = best;
    if (rival == NONE)
        return true;
    const char *option = role_name(role == COLUMN_DATE || role == COLUMN_COUNTER ? COLUMN_ORDER : role);
    return fail_at(error, finder->file, columns->line,
                   "either '%s' or '%s' could be the %s column; choose with --%s-column",
                   columns->names[best], columns->names[rival], role_name(role), option);
}

static void release(Columns *columns, Role role)
{
    columns->column[role] = NONE;
    columns->further[role].count = 0;
}

static void reassign(Columns *columns, Role from, Role to)
{
    columns->column[to] = columns->column[from];
    columns->further[to] = columns->further[from];
    release(columns, from);
}

static bool is_time_of_day(Field cell)
{
    return cell.length > 2 && (cell.bytes[1] == ':' || cell.bytes[2] == ':');
}

static bool find_order(const Finder *finder, GError **error)
{
    Columns *columns = finder->columns;
    uint32_t *column = columns->column;
    if (!take_usual(finder, COLUMN_ORDER, error))
        return false;
    if (is_time_of_day(rows_cell(finder->first_row, column[COLUMN_ORDER])) &&
        !take_usual(finder, COLUMN_DATE, error))
        return false;
    if (!columns_have(columns, COLUMN_ORDER) && !finder->options->order_column) {
        bool found = take_usual(finder, COLUMN_COUNTER, error);
        reassign(columns, COLUMN_COUNTER, COLUMN_ORDER);
        return found;
    }
    /* A counter that disagrees with the times goes unused, so any of several will do. */
    if (columns_have(columns, COLUMN_ORDER) &&
        header_rank(columns_name(columns, column[COLUMN_ORDER]), COLUMN_ORDER) >= RANK_OF_TIMES)
        take_usual(finder, COLUMN_COUNTER, NULL);
    return true;
}

/* A column of any name, such as "type" or "side", gives directions if it starts with a word for one. */
static bool find_direction(const Finder *finder, GError **error)
{
    Columns *columns = finder->columns;
    if (!take_usual(finder, COLUMN_DIRECTION, error))
        return false;
    if (columns_have(columns, COLUMN_DIRECTION) || finder->options->direction_column)
        return true;
    for (uint32_t column = 0; column < columns->count && !columns_have(columns, COLUMN_DIRECTION); column++) {
        Field name = columns_name(columns, column), cell = rows_cell(finder->first_row, column);
        bool holds_symbols = header_rank(name, COLUMN_SYMBOL) < 2 || header_rank(name, COLUMN_INPUT) != NONE;
        g_autofree char *word = g_strndup(cell.bytes, cell.length);
        if (columns_is_free(columns, column) && !holds_symbols && direction_is_usual(word))
            columns->column[COLUMN_DIRECTION] = column;
    }
    return true;
}

/* A step is a row with an output, or rows with directions; failing both, a trace may have a label. */
static bool find_events(const Finder *finder, GError **error)
{
    Columns *columns = finder->columns;
    if (columns_have(columns, COLUMN_DIRECTION) + columns_have(columns, COLUMN_OUTPUT) +
            columns_have(columns, COLUMN_LABEL) >
        1)
        return fail(error, "give only one of --direction-column, --output-column and --label-column");
    if (columns_have(columns, COLUMN_SYMBOL) && columns_have(columns, COLUMN_INPUT))
        return fail(error, "give only one of --symbol-column and --input-column");
    bool settled = columns_have(columns, COLUMN_DIRECTION) || columns_have(columns, COLUMN_LABEL);
    if (!settled && !take_usual(finder, COLUMN_OUTPUT, error))
        return false;
    if (!settled && !columns_have(columns, COLUMN_OUTPUT) && !find_direction(finder, error))
        return false;
    if (!columns_have(columns, COLUMN_DIRECTION) && !columns_have(columns, COLUMN_OUTPUT) &&
        !take_usual(finder, COLUMN_LABEL, error))
        return false;

    Role first = columns_have(columns, COLUMN_DIRECTION) ? COLUMN_SYMBOL : COLUMN_INPUT;
    Role second = first == COLUMN_SYMBOL ? COLUMN_INPUT : COLUMN_SYMBOL;
    if ((!columns_have(columns, second) && !take_usual(finder, first, error)) ||
        (!columns_have(columns, first) && !take_usual(finder, second, error)))
        return false;
    if (columns_have(columns, COLUMN_INPUT))
        reassign(columns, COLUMN_INPUT, COLUMN_SYMBOL);
    return true;
}

/* An end is all the columns with usual names: its addresses, then its ports. */
static bool take_end(const Finder *finder, Role role, GError **error)
{
    const Columns *columns = finder->columns;
    for (uint32_t rank = 0; rank < 2 && !header_wanted(finder->options, role, 0); rank++)
        for (uint32_t column = 0; column < columns->count; column++)
            if (columns_is_free(columns, column) &&
                header_rank(columns_name(columns, column), role) == rank &&
                !take(finder, role, column, error))
                return false;
    return true;
}

/* The source and destination stand in for a missing trace or direction column. Uses up the first row. */
static bool find_ends(const Finder *finder, GError **error)
{
    Columns *columns = finder->columns;
    const ReadOptions *options = finder->options;
    bool asked = columns_have(columns, COLUMN_SOURCE) || columns_have(columns, COLUMN_DESTINATION) ||
                 options->server || options->client;
    if (options->server && options->client)
        return fail(error, "give only one of --server and --client");
    bool whole_steps = columns_have(columns, COLUMN_OUTPUT) || columns_have(columns, COLUMN_LABEL);
    bool need_trace = !columns_have(columns, COLUMN_TRACE) && !options->trace_columns;
    bool need_direction =
        !whole_steps && !columns_have(columns, COLUMN_DIRECTION) && !options->direction_column;
    if (!asked && (whole_steps || (!need_trace && !need_direction)))
        return true;
    if (!take_end(finder, COLUMN_SOURCE, error) || !take_end(finder, COLUMN_DESTINATION, error))
        return false;
    if (!columns_have(columns, COLUMN_SOURCE) || !columns_have(columns, COLUMN_DESTINATION)) {
        release(columns, COLUMN_SOURCE);
        release(columns, COLUMN_DESTINATION);
        return !asked || fail_at(error, finder->file, columns->line,
                                 "name both ends, with --source-column and --destination-column");
    }
    columns->trace_from_ends = need_trace;
    if (!need_direction)
        return true;
    columns->client = options->client;
    columns->server = options->server || options->client ? g_strdup(options->server)
                                                         : endpoints_common(columns, finder->first_row);
    return columns_direct_by_ends(columns) ||
           fail_at(error, finder->file, columns->line,
                   "the rows do not show which end is the server; give its address or port with --server, or "
                   "the client's with --client");
}

static bool assign_roles(const Finder *finder, GError **error)
{
    Columns *columns = finder->columns;
    for (Role role = 0; role < COLUMN_ROLES; role++)
        if (!take_wanted(finder, role, error))
            return false;
    if (!take_usual(finder, COLUMN_TRACE, error) || !find_order(finder, error) ||
        !find_events(finder, error) || !find_ends(finder, error))
        return false;
    g_autofree char *left = columns_list_free(columns);
    if (!columns_have(columns, COLUMN_SYMBOL))
        return fail_at(error, finder->file, columns->line,
                       "no column has a usual name for the symbols; choose with --symbol-column, or with "
                       "--input-column and --output-column (for wires: --input-signals, --output-signals, "
                       "and --clock or --period), among: %s",
                       left);
    bool trace_settled = finder->options->trace_columns || columns->trace_from_ends;
    if (!columns_have(columns, COLUMN_TRACE) && *left && !trace_settled)
        return fail_at(error, finder->file, columns->line,
                       "no column has a usual name for the trace that a row belongs to; choose "
                       "one or several with --trace-column A,B ('none' for a single trace) among: %s",
                       left);
    const uint32_t *column = columns->column;
    columns->timed = columns_have(columns, COLUMN_ORDER) &&
                     header_rank(columns_name(columns, column[COLUMN_ORDER]), COLUMN_ORDER) == RANK_OF_TIMES;
    columns->trace_in_doubt = !trace_settled && (!columns_have(columns, COLUMN_TRACE) ||
                                                 header_rank(columns_name(columns, column[COLUMN_TRACE]),
                                                             COLUMN_TRACE) == RANK_OF_ID);
    columns->moore = columns_have(columns, COLUMN_OUTPUT) &&
                     header_is_called(columns_name(columns, column[COLUMN_OUTPUT]), CSV_MOORE_OUTPUT);
    return true;
}

bool columns_find(const Text *text, const ReadOptions *options, const char *file, Columns *columns,
                  GError **error)
{
    Header header = header_find(text, options);
    if (!header.start)
        return fail_at(error, file, 0, "expected a header row with the names of the columns");
    g_auto(Rows) rows = rows_start(header.start, header.line, header.dialect);
    if (!rows_next(&rows))
        return fail_at(error, file, header.line, "%s", rows.problem ? rows.problem : "expected a header row");
    *columns =
        (Columns){header.dialect, header.start, header.line, g_new0(char *, rows.count + 1), rows.count};
    for (uint32_t column = 0; column < rows.count; column++)
        columns->names[column] = g_strndup(rows.cells[column].bytes, rows.cells[column].length);
    for (Role role = 0; role < COLUMN_ROLES; role++)
        columns->column[role] = NONE;
    bool has_row = rows_next(&rows);
    if (has_row && units_fill_row(&rows)) {
        columns->units_line = rows.line;
        has_row = rows_next(&rows);
    }
    if (!has_row)
        rows.count = 0;
    return assign_roles(&(Finder){columns, options, file, &rows}, error);
}

Match columns_recognise(const Text *text)
{
    Header header = header_find(text, &(ReadOptions){0});
    if (header.dialect.zeek)
        return MATCH_CERTAIN;
    if (header.known >= 2 && *header.start != '#')
        return MATCH_LIKELY;
    const char *first = text->bytes;
    Field word = next_field(&first);
    if (*first == '\n' && header.cells == 1 && header_rank(word, COLUMN_SYMBOL) < 2)
        return MATCH_LIKELY;
    /* Bare inputs may stand between tabs too. */
    bool table = header.cells > 1 && header.regular && (header.known || header.dialect.separator != '\t');
    return table ? MATCH_POSSIBLE : MATCH_NONE;
}
