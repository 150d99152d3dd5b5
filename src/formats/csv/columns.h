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
    COLUMN_ROLES,
} Role;

/* What a table's header says. The symbol of an event is in COLUMN_SYMBOL whatever the header calls it, and at
 * most one of the direction, output and label columns is set. */
typedef struct {
    char separator;
    const char *start; /* of the header row, which may come after a title */
    uint32_t line;
    char **names; /* NULL-terminated */
    uint32_t count;
    uint32_t column[COLUMN_ROLES]; /* NONE where absent */
    bool moore;                    /* the outputs are those of states */
    bool timed;                    /* the order column has a usual name for times */
    bool trace_in_doubt;           /* the user named no trace column, and there is none or only "id" */
} Columns;

void columns_clear(Columns *columns);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Columns, columns_clear)

/* Fails, naming the option that settles it, when a column is missing or several could be meant. */
bool columns_find(const Text *text, const ReadOptions *options, const char *file, Columns *columns,
                  GError **error);

Match columns_recognise(const Text *text);

/* Notes which column was taken for what. */
void columns_describe(const Columns *columns, Document *document);

/* The header of the output column in a Moore sample. */
#define CSV_MOORE_OUTPUT "moore_output"
