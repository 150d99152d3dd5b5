#include "formats/csv/endpoints.h"

#include "formats/csv/header.h"

static bool ends_with_port(const Columns *columns, Role role)
{
    const Further *further = &columns->further[role];
    return further->count &&
           header_rank(columns_name(columns, further->column[further->count - 1]), role) == RANK_OF_PORTS;
}

Endpoints endpoints_start(const Columns *columns)
{
    return (Endpoints){.columns = columns,
                       .have_ports = ends_with_port(columns, COLUMN_SOURCE) &&
                                     ends_with_port(columns, COLUMN_DESTINATION),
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
    g_autofree char *one = NULL, *other = NULL;
    bool first = true;
    do {
        endpoints_read(&endpoints, rows);
        /* A row without its ends is refused later, with its line. */
        if (columns_are_described_by(columns, rows) || !endpoints.source.length ||
            !endpoints.destination.length)
            continue;
        if (first) {
            one = g_strndup(endpoints.source.bytes, endpoints.source.length);
            other = g_strndup(endpoints.destination.bytes, endpoints.destination.length);
            first = false;
        }
        forget_if_absent(&endpoints, &one);
        forget_if_absent(&endpoints, &other);
    } while (rows_next(rows));
    return one && other ? NULL : one ? g_steal_pointer(&one) : g_steal_pointer(&other);
}

/* Some servers, such as TFTP's, answer from another port than they were called on. So where the user names
 * the client, or the server by its address alone, the server's port is no part of the connection. */
static Field without_port(const Endpoints *endpoints, Field server)
{
    const char *colon = endpoints->have_ports ? memrchr(server.bytes, ':', server.length) : NULL;
    Field address = {server.bytes, colon ? (size_t)(colon - server.bytes) : server.length};
    return endpoints->columns->client || field_is(address, endpoints->columns->server) ? address : server;
}

Field endpoints_connection(Endpoints *endpoints)
{
    Field a = endpoints->source, b = endpoints->destination;
    if (columns_direct_by_ends(endpoints->columns)) {
        Field *server = endpoints->from_server ? &a : &b;
        *server = without_port(endpoints, *server);
    }
    bool in_order = a.length != b.length ? a.length > b.length : memcmp(a.bytes, b.bytes, a.length) < 0;
    return fields_join(endpoints->connection, in_order ? a : b, '|', in_order ? b : a);
}

static bool is_named(const Columns *columns, const Rows *rows, Role role, Field whole)
{
    const char *name = columns->server ? columns->server : columns->client;
    bool found = field_is(whole, name) || field_is(rows_cell(rows, columns->column[role]), name);
    for (uint32_t i = 0; i < columns->further[role].count; i++)
        found |= field_is(rows_cell(rows, columns->further[role].column[i]), name);
    return found;
}

const char *endpoints_direction(Endpoints *endpoints, const Rows *rows)
{
    bool from = is_named(endpoints->columns, rows, COLUMN_SOURCE, endpoints->source);
    bool to = is_named(endpoints->columns, rows, COLUMN_DESTINATION, endpoints->destination);
    endpoints->from_server = endpoints->columns->server ? from : to;
    return from == to ? NULL : endpoints->from_server ? "reply" : "request";
}
