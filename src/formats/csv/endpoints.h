#pragma once

#include "formats/csv/columns.h"

/* A packet capture names each row's source and destination, in place of its connection and direction. */
typedef struct {
    const Columns *columns;
    Field source, destination;
    GString *source_buffer, *destination_buffer, *connection;
    bool have_ports, from_server;
} Endpoints;

Endpoints endpoints_start(const Columns *columns);
void endpoints_clear(Endpoints *endpoints);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Endpoints, endpoints_clear)

/* The one end that takes part in this row and all the others left; NULL if none or both do. The caller frees
 * it. */
char *endpoints_common(const Columns *columns, Rows *rows);

/* Moves to a row. The next two functions tell about it. */
void endpoints_read(Endpoints *endpoints, const Rows *rows);

/* "request" or "reply"; NULL unless exactly one end is the named server or client. */
const char *endpoints_direction(Endpoints *endpoints, const Rows *rows);

/* A name that is the same in both directions. Where the ends give the direction, ask for that first. */
Field endpoints_connection(Endpoints *endpoints);
