#pragma once

#include "formats/sample_reader.h"

/* Wider rows are refused. */
enum { CSV_MAX_COLUMNS = 16384 };

typedef struct {
    char separator;
    bool zeek; /* as in Zeek's and W3C's logs: no quotes, "-" for an empty cell, and directives after # */
} Dialect;

/* Walks the rows of a table that are not empty. */
typedef struct {
    const char *at;
    Text *text; /* if set, the walk goes on into its next blocks */
    Dialect dialect;
    uint32_t line, next_line; /* where this row starts, and where the next one does */
    Field *cells;             /* of this row, without quotes or the blanks around them */
    uint32_t count;           /* up to the last cell that is not empty */
    uint32_t width;           /* with the empty ones after it */
    const char *problem;      /* why the walk ended early, or NULL */
    GStringChunk *unquoted;   /* the cells that had doubled quotes */
    char *fields;             /* the first line, in the dialect of Zeek */
} Rows;

Rows rows_start(const char *at, uint32_t line, Dialect dialect);
void rows_clear(Rows *rows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rows, rows_clear)

/* Moves to the next row. False at the end, or on a problem. */
bool rows_next(Rows *rows);

/* Spreadsheets leave out empty cells at the end of a row, so a missing cell is empty. So is column NONE. */
static inline Field rows_cell(const Rows *rows, uint32_t column)
{
    return column < rows->count ? rows->cells[column] : (Field){"", 0};
}
