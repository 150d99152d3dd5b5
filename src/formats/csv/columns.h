#pragma once

#include "formats/csv/rows.h"

typedef enum {
    COLUMN_TRACE,
    COLUMN_ORDER,
    COLUMN_DATE,    /* completes an order column that has only the time of day */
    COLUMN_COUNTER, /* orders rows of equal time */
    COLUMN_DIRECTION,
    COLUMN_SYMBOL,
    COLUMN_INPUT,
    COLUMN_OUTPUT,
    COLUMN_LABEL,
    COLUMN_SOURCE,
    COLUMN_DESTINATION,
    COLUMN_ROLES,
} Role;

/* As in the option --NAME-column. */
const char *role_name(Role role);

/* The columns after the first, where several share a role. */
typedef struct {
    uint32_t column[63], count;
} Further;

/* What a table's header says. The symbol of an event is in COLUMN_SYMBOL whatever the header calls it, and at
 * most one of the direction, output and label columns is set. */
typedef struct {
    Dialect dialect;
    const char *start; /* of the header row, which may come after a title */
    uint32_t line;
    char **names; /* NULL-terminated */
    uint32_t count;
    uint32_t units_line;           /* of a row under the header that describes the columns, or 0 */
    uint32_t column[COLUMN_ROLES]; /* NONE where absent */
    Further further[COLUMN_ROLES];
    char *server; /* this or the next is set where the source and destination give the direction */
    const char *client;
    bool moore;           /* the outputs are those of states */
    bool timed;           /* the order column has a usual name for times */
    bool trace_from_ends; /* a trace is the rows between the same two ends */
    bool trace_in_doubt;  /* the user named no trace column, and there is none or only "id" */
} Columns;

void columns_clear(Columns *columns);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Columns, columns_clear)

static inline Field columns_name(const Columns *columns, uint32_t column)
{
    return (Field){columns->names[column], strlen(columns->names[column])};
}

static inline bool columns_have(const Columns *columns, Role role)
{
    return columns->column[role] != NONE;
}

/* Whether the column has a name but no role. */
bool columns_is_free(const Columns *columns, uint32_t column);
/* The names of those, between commas. The caller frees the list. */
char *columns_list_free(const Columns *columns);

/* What a row says for a role. The cells of several columns are joined in `buffer`. */
Field columns_join(const Columns *columns, const Rows *rows, Role role, GString *buffer);
static inline Field columns_cell(const Columns *columns, const Rows *rows, Role role, GString *buffer)
{
    return columns->further[role].count ? columns_join(columns, rows, role, buffer)
                                        : rows_cell(rows, columns->column[role]);
}

/* Whether the row is part of the header, or the header again, as where several logs were joined. */
static inline bool columns_are_described_by(const Columns *columns, const Rows *rows)
{
    if (rows->line == columns->units_line)
        return true;
    if (rows->count != columns->count || rows->count == 1 || !rows->cells[rows->count - 1].length ||
        *rows->cells[rows->count - 1].bytes != *columns->names[rows->count - 1])
        return false;
    for (uint32_t cell = 0; cell < rows->count; cell++)
        if (!field_is(rows->cells[cell], columns->names[cell]))
            return false;
    return true;
}

static inline bool columns_direct_by_ends(const Columns *columns)
{
    return columns->server || columns->client;
}

static inline bool columns_give_directions(const Columns *columns)
{
    return columns->column[COLUMN_DIRECTION] != NONE || columns_direct_by_ends(columns);
}

/* The column of a role's first, second, ... part. */
static inline uint32_t columns_part(const Columns *columns, Role role, uint32_t part)
{
    return part ? columns->further[role].column[part - 1] : columns->column[role];
}

/* Notes which column was taken for what. */
void columns_describe(const Columns *columns, const ReadOptions *options, Document *document);

/* The header of the output column in a Moore sample. */
#define CSV_MOORE_OUTPUT "moore_output"
