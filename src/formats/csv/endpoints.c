#include "formats/csv/endpoints.h"

Endpoints endpoints_start(const Columns *columns)
{
    return (Endpoints){.columns = columns,
                       .source = {"", 0},
                       .destination = {"", 0},
                       .source_buffer = g_string_new(NULL),
                       .destination_buffer = g_string_new(NULL),
                       .connection = g_string_new(NULL)};
}

void endpoints_clear(Endpoints *endpoints)
{
    g_string_free(endpoints->source_buffer, true);
    g_string_free(endpoints->destination_buffer, true);
    g_string_free(endpoints->connection, true);
}

void endpoints_read(Endpoints *endpoints, const Rows *rows)
{
    const Columns *columns = endpoints->columns;
    endpoints->source = columns_cell(columns, rows, COLUMN_SOURCE, endpoints->source_buffer);
    endpoints->destination = columns_cell(columns, rows, COLUMN_DESTINATION, endpoints->destination_buffer);
}

static void forget_if_absent(const Endpoints *endpoints, char **end)
{
    if (*end && !field_is(endpoints->source, *end) && !field_is(endpoints->destination, *end))
        g_clear_pointer(end, g_free);
}

char *endpoints_common(const Columns *columns, Rows *rows)
{
    g_auto(Endpoints) endpoints = endpoints_start(columns);
    endpoints_read(&endpoints, rows);
    g_autofree char *one = g_strndup(endpoints.source.bytes, endpoints.source.length);
    g_autofree char *other = g_strndup(endpoints.destination.bytes, endpoints.destination.length);
    while (rows_next(rows)) {
        if (columns_are_repeated(columns, rows))
            continue;
        endpoints_read(&endpoints, rows);
        forget_if_absent(&endpoints, &one);
        forget_if_absent(&endpoints, &other);
    }
    return one && other ? NULL : one ? g_steal_pointer(&one) : g_steal_pointer(&other);
}

Field endpoints_connection(Endpoints *endpoints)
{
    Field a = endpoints->source, b = endpoints->destination;
    bool in_order = a.length != b.length ? a.length > b.length : memcmp(a.bytes, b.bytes, a.length) < 0;
    return fields_join(endpoints->connection, in_order ? a : b, '|', in_order ? b : a);
}

static bool is_server(const Columns *columns, const Rows *rows, Role role, Field whole)
{
    bool found =
        field_is(whole, columns->server) || field_is(rows_cell(rows, columns->column[role]), columns->server);
    for (uint32_t i = 0; i < columns->further[role].count; i++)
        found |= field_is(rows_cell(rows, columns->further[role].column[i]), columns->server);
    return found;
}

const char *endpoints_direction(const Endpoints *endpoints, const Rows *rows)
{
    bool from = is_server(endpoints->columns, rows, COLUMN_SOURCE, endpoints->source);
    bool to = is_server(endpoints->columns, rows, COLUMN_DESTINATION, endpoints->destination);
    return from == to ? NULL : to ? "request" : "reply";
}
