#include "formats/csv/rows.h"

static const char UNCLOSED[] = "a quote is not closed";

Rows rows_start(const char *at, uint32_t line, Dialect dialect)
{
    return (Rows){.at = at,
                  .dialect = dialect,
                  .fields = dialect.zeek ? g_strndup(at, next_line(at) - at) : NULL,
                  .next_line = line,
                  .cells = g_new(Field, CSV_MAX_COLUMNS),
                  .unquoted = g_string_chunk_new(256)};
}

void rows_clear(Rows *rows)
{
    g_free(rows->cells);
    g_free(rows->fields);
    g_string_chunk_free(rows->unquoted);
}

static inline const char *skip_padding(const char *at, char separator)
{
    while ((*at == ' ' || *at == '\t') && *at != separator)
        at++;
    return at;
}

static Field undouble_quotes(Rows *rows, Field cell)
{
    char *copy = g_string_chunk_insert_len(rows->unquoted, cell.bytes, (gssize)cell.length), *to = copy;
    for (const char *from = copy; *from; from += *from == '"' ? 2 : 1)
        *to++ = *from;
    return (Field){copy, to - copy};
}

/* Each of these two returns the end of the cell that starts at `at`. */
static const char *take_quoted(Rows *rows, const char *at, Field *cell)
{
    const char *first = ++at;
    bool doubled = false;
    for (; *at && (*at != '"' || at[1] == '"'); at += *at == '"' ? 2 : 1) {
        doubled |= *at == '"';
        rows->next_line += *at == '\n';
    }
    *cell = (Field){first, at - first};
    if (!*at) {
        rows->problem = UNCLOSED;
        return at;
    }
    if (doubled)
        *cell = undouble_quotes(rows, *cell);
    at = skip_padding(at + 1, rows->dialect.separator);
    if (*at && *at != rows->dialect.separator && *at != '\n')
        rows->problem = "a quote is out of place; quote the whole cell, and double each quote inside it";
    return at;
}

static inline const char *take_plain(const char *at, char separator, Field *cell)
{
    *cell = (Field){at, 0};
    while (*at && *at != separator && *at != '\n')
        at++;
    const char *end = at;
    while (end > cell->bytes && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    cell->length = end - cell->bytes;
    return at;
}

/* Returns the start of the next row. */
static const char *split_row(Rows *rows, const char *at)
{
    Dialect dialect = rows->dialect;
    g_string_chunk_clear(rows->unquoted);
    rows->next_line = rows->line + 1;
    rows->problem = NULL;
    for (rows->width = 0; rows->width < CSV_MAX_COLUMNS; at++) {
        Field *cell = &rows->cells[rows->width++];
        at = skip_padding(at, dialect.separator);
        at = *at == '"' && !dialect.zeek ? take_quoted(rows, at, cell)
                                         : take_plain(at, dialect.separator, cell);
        if (dialect.zeek && (field_is(*cell, "-") || field_is(*cell, "(empty)")))
            cell->length = 0;
        if (*at != dialect.separator)
            return *at ? at + 1 : at;
    }
    rows->problem = "a row has more than 16384 cells";
    return at;
}

/* Where logs were joined, each has a "#fields" line. */
static bool changes_fields(const Rows *rows)
{
    const char *at = rows->at;
    return g_ascii_strncasecmp(next_field(&at).bytes, "#fields", strlen("#fields")) == 0 &&
           !g_str_has_prefix(skip_blanks(at), rows->fields);
}

bool rows_next(Rows *rows)
{
    Text *text = rows->text;
    while (!rows->problem && (*rows->at || (text && *(rows->at = text_next_block(text))))) {
        rows->line = rows->next_line;
        const char *next = split_row(rows, rows->at);
        if (rows->problem == UNCLOSED && text) {
            /* The cell may go on in the next blocks. */
            size_t offset = rows->at - text->bytes;
            text_read_rest(text);
            next = split_row(rows, text->bytes + offset);
        }
        bool directive = rows->dialect.zeek && *rows->at == '#';
        if (directive && changes_fields(rows))
            rows->problem = "the fields change here; put the logs in separate files";
        rows->at = next;
        for (rows->count = rows->width; rows->count && !rows->cells[rows->count - 1].length;)
            rows->count--;
        if (rows->count && !rows->problem && !directive)
            return true;
    }
    return false;
}
