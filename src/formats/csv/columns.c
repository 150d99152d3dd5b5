#include "formats/csv/columns.h"

#include "base/error.h"
#include "base/suggest.h"
#include "formats/csv/directions.h"
#include "formats/csv/header.h"

static const char *const role_names[COLUMN_ROLES] = {"trace",  "order", "date",   "counter", "direction",
                                                     "symbol", "input", "output", "label"};

typedef struct {
    Columns *columns;
    const ReadOptions *options;
    const char *file;
    const Rows *first_row;
} Finder;

void columns_clear(Columns *columns)
{
    g_strfreev(columns->names);
}

static Field name_of(const Columns *columns, uint32_t column)
{
    return (Field){columns->names[column], strlen(columns->names[column])};
}

static bool has(const Columns *columns, Role role)
{
    return columns->column[role] != NONE;
}

static bool is_free(const Columns *columns, uint32_t column)
{
    for (Role role = 0; role < COLUMN_ROLES; role++)
        if (columns->column[role] == column)
            return false;
    return *columns->names[column];
}

/* The columns that have no role, between commas. */
static char *list_free(const Columns *columns)
{
    GString *list = g_string_new(NULL);
    for (uint32_t column = 0; column < columns->count; column++)
        if (is_free(columns, column))
            g_string_append_printf(list, "%s%.*s", list->len ? ", " : "",
                                   FIELD_SHOWN(name_of(columns, column)));
    return g_string_free(list, false);
}

static bool take_wanted(const Finder *finder, Role role, GError **error)
{
    Columns *columns = finder->columns;
    const char *wanted = header_wanted(finder->options, role);
    for (uint32_t column = 0; column < columns->count; column++) {
        if (!header_is_wanted(name_of(columns, column), wanted))
            continue;
        if (has(columns, role))
            return fail_at(error, finder->file, columns->line, "two columns are called '%s'", wanted);
        columns->column[role] = column;
    }
    if (!wanted || has(columns, role) || strcmp(wanted, "none") == 0)
        return true;
    g_autofree char *hint = suggest_name(wanted, (const char *const *)columns->names);
    return fail_at(error, finder->file, columns->line, "--%s-column: there is no column '%s'%s",
                   role_names[role], wanted, hint);
}

static bool take_usual(const Finder *finder, Role role, GError **error)
{
    Columns *columns = finder->columns;
    if (header_wanted(finder->options, role) || has(columns, role))
        return true;
    uint32_t best = NONE, rival = NONE, best_rank = NONE;
    for (uint32_t column = 0; column < columns->count; column++) {
        uint32_t rank = is_free(columns, column) ? header_rank(name_of(columns, column), role) : NONE;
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
    const char *option = role_names[role == COLUMN_DATE || role == COLUMN_COUNTER ? COLUMN_ORDER : role];
    return fail_at(error, finder->file, columns->line,
                   "either '%s' or '%s' could be the %s column; choose with --%s-column",
                   columns->names[best], columns->names[rival], role_names[role], option);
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
    if (finder->options->order_column ||
        (has(columns, COLUMN_ORDER) &&
         header_rank(name_of(columns, column[COLUMN_ORDER]), COLUMN_ORDER) < RANK_OF_TIMES))
        return true;
    if (!take_usual(finder, COLUMN_COUNTER, error))
        return false;
    if (!has(columns, COLUMN_ORDER)) {
        column[COLUMN_ORDER] = column[COLUMN_COUNTER];
        column[COLUMN_COUNTER] = NONE;
    }
    return true;
}

/* A column of any name, such as "type" or "side", gives directions if it starts with a word for one. */
static bool find_direction(const Finder *finder, GError **error)
{
    Columns *columns = finder->columns;
    if (!take_usual(finder, COLUMN_DIRECTION, error))
        return false;
    if (has(columns, COLUMN_DIRECTION) || finder->options->direction_column)
        return true;
    for (uint32_t column = 0; column < columns->count && !has(columns, COLUMN_DIRECTION); column++) {
        Field name = name_of(columns, column), cell = rows_cell(finder->first_row, column);
        bool holds_symbols = header_rank(name, COLUMN_SYMBOL) < 2 || header_rank(name, COLUMN_INPUT) != NONE;
        g_autofree char *word = g_strndup(cell.bytes, cell.length);
        if (is_free(columns, column) && !holds_symbols && direction_is_usual(word))
            columns->column[COLUMN_DIRECTION] = column;
    }
    return true;
}

/* A step is a row with an output, or rows with directions; failing both, a trace may have a label. */
static bool find_events(const Finder *finder, GError **error)
{
    Columns *columns = finder->columns;
    uint32_t *column = columns->column;
    if (has(columns, COLUMN_DIRECTION) + has(columns, COLUMN_OUTPUT) + has(columns, COLUMN_LABEL) > 1)
        return fail(error, "give only one of --direction-column, --output-column and --label-column");
    if (has(columns, COLUMN_SYMBOL) && has(columns, COLUMN_INPUT))
        return fail(error, "give only one of --symbol-column and --input-column");
    bool settled = has(columns, COLUMN_DIRECTION) || has(columns, COLUMN_LABEL);
    if (!settled && !take_usual(finder, COLUMN_OUTPUT, error))
        return false;
    if (!settled && !has(columns, COLUMN_OUTPUT) && !find_direction(finder, error))
        return false;
    if (!has(columns, COLUMN_DIRECTION) && !has(columns, COLUMN_OUTPUT) &&
        !take_usual(finder, COLUMN_LABEL, error))
        return false;

    Role first = has(columns, COLUMN_DIRECTION) ? COLUMN_SYMBOL : COLUMN_INPUT;
    Role second = first == COLUMN_SYMBOL ? COLUMN_INPUT : COLUMN_SYMBOL;
    if ((!has(columns, second) && !take_usual(finder, first, error)) ||
        (!has(columns, first) && !take_usual(finder, second, error)))
        return false;
    column[COLUMN_SYMBOL] = MIN(column[COLUMN_SYMBOL], column[COLUMN_INPUT]);
    column[COLUMN_INPUT] = NONE;
    return true;
}

static bool assign_roles(const Finder *finder, GError **error)
{
    Columns *columns = finder->columns;
    for (Role role = 0; role < COLUMN_ROLES; role++)
        if (!take_wanted(finder, role, error))
            return false;
    if (!take_usual(finder, COLUMN_TRACE, error) || !find_order(finder, error) || !find_events(finder, error))
        return false;
    g_autofree char *left = list_free(columns);
    if (!has(columns, COLUMN_SYMBOL))
        return fail_at(error, finder->file, columns->line,
                       "no column has a usual name for the symbols; choose with --symbol-column, or with "
                       "--input-column and --output-column, among: %s",
                       left);
    if (!has(columns, COLUMN_TRACE) && *left && !finder->options->trace_column)
        return fail_at(error, finder->file, columns->line,
                       "no column has a usual name for the trace that a row belongs to; choose with "
                       "--trace-column ('none' for a single trace) among: %s",
                       left);
    const uint32_t *column = columns->column;
    columns->timed = has(columns, COLUMN_ORDER) &&
                     header_rank(name_of(columns, column[COLUMN_ORDER]), COLUMN_ORDER) == RANK_OF_TIMES;
    columns->trace_in_doubt =
        !finder->options->trace_column &&
        (!has(columns, COLUMN_TRACE) ||
         header_rank(name_of(columns, column[COLUMN_TRACE]), COLUMN_TRACE) == RANK_OF_ID);
    columns->moore = has(columns, COLUMN_OUTPUT) &&
                     header_is_wanted(name_of(columns, column[COLUMN_OUTPUT]), CSV_MOORE_OUTPUT);
    return true;
}

bool columns_find(const Text *text, const ReadOptions *options, const char *file, Columns *columns,
                  GError **error)
{
    Header header = header_find(text, options);
    if (!header.start)
        return fail_at(error, file, 0, "expected a header row with the names of the columns");
    g_auto(Rows) rows = rows_start(header.start, text->bytes + text->length, header.line, header.separator);
    if (!rows_next(&rows))
        return fail_at(error, file, header.line, "%s", rows.problem ? rows.problem : "expected a header row");
    *columns =
        (Columns){header.separator, header.start, header.line, g_new0(char *, rows.count + 1), rows.count};
    for (uint32_t column = 0; column < rows.count; column++)
        columns->names[column] = g_strndup(rows.cells[column].bytes, rows.cells[column].length);
    for (Role role = 0; role < COLUMN_ROLES; role++)
        columns->column[role] = NONE;
    if (!rows_next(&rows))
        rows.count = 0;
    return assign_roles(&(Finder){columns, options, file, &rows}, error);
}

Match columns_recognise(const Text *text)
{
    Header header = header_find(text, &(ReadOptions){0});
    if (header.known >= 2 && *header.start != '#')
        return MATCH_LIKELY;
    /* Bare inputs may stand between tabs too. */
    bool table = header.cells > 1 && header.regular && (header.known || header.separator != '\t');
    return table ? MATCH_POSSIBLE : MATCH_NONE;
}

void columns_describe(const Columns *columns, Document *document)
{
    for (Role role = 0; role < COLUMN_ROLES; role++) {
        Role shown = role == COLUMN_SYMBOL && has(columns, COLUMN_OUTPUT) ? COLUMN_INPUT : role;
        if (has(columns, role))
            document_note(document, "%s_column: %.*s", role_names[shown],
                          FIELD_SHOWN(name_of(columns, columns->column[role])));
    }
    g_autofree char *left = list_free(columns);
    if (*left)
        document_note(document, "ignored_columns: %s", left);
}
