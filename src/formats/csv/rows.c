#include "formats/csv/rows.h"

static const char UNCLOSED[] = "a quote is not closed";

Rows rows_start(const char *at, uint32_t line, char separator)
{
    return (Rows){.at = at,
                  .separator = separator,
                  .next_line = line,
                  .cells = g_new(Field, CSV_MAX_COLUMNS),
                  .unquoted = g_string_chunk_new(256)};
}

void rows_clear(Rows *rows)
{
    g_free(rows->cells);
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
    at = skip_padding(at + 1, rows->separator);
    if (*at && *at != rows->separator && *at != '\n')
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
    g_string_chunk_clear(rows->unquoted);
    rows->next_line = rows->line + 1;
    rows->problem = NULL;
    for (rows->width = 0; rows->width < CSV_MAX_COLUMNS; at++) {
        Field *cell = &rows->cells[rows->width++];
        at = skip_padding(at, rows->separator);
        at = *at == '"' ? take_quoted(rows, at, cell) : take_plain(at, rows->separator, cell);
        if (*at != rows->separator)
            return *at ? at + 1 : at;
    }
    rows->problem = "a row has more than 16384 cells";
    return at;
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
        rows->at = next;
        for (rows->count = rows->width; rows->count && !rows->cells[rows->count - 1].length;)
            rows->count--;
        if (rows->count && !rows->problem)
            return true;
    }
    return false;
}
