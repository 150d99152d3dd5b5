#pragma once

#include "formats/csv/columns.h"

/* A table's rows, grouped by trace and put in order. An event is what a row says apart from its trace and its
 * place; a long log has few distinct ones, so each is interpreted once. */
typedef struct {
    Interner *events; /* the symbol's cell, a NUL, then the cell of the direction, output or label */
    uint32_t *event_of_row;
    uint32_t traces;
    uint32_t *start; /* trace t has the rows `rows[start[t]]` to `rows[start[t + 1] - 1]` */
    uint32_t *rows;
    GArray *jumps; /* where the rows' lines stop being consecutive */
} Log;

void log_clear(Log *log);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Log, log_clear)

/* Traces are numbered in order of first appearance. Gives the document their names, and notes. */
bool log_read(Text *text, const Columns *columns, const ReadOptions *options, Document *document, Log *log,
              GError **error);

uint32_t log_line(const Log *log, uint32_t row);

static inline const char *log_symbol(const Log *log, uint32_t event)
{
    return interner_name(log->events, event);
}

/* The event's direction, output or label. */
static inline const char *log_detail(const Log *log, uint32_t event)
{
    return strchr(log_symbol(log, event), '\0') + 1;
}
