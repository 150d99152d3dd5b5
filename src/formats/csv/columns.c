#include "formats/csv/columns.h"

const char *role_name(Role role)
{
    static const char *const names[COLUMN_ROLES] = {"trace",     "order",  "date",       "counter",
                                                    "direction", "symbol", "input",      "output",
                                                    "label",     "source", "destination"};
    return names[role];
}

void columns_clear(Columns *columns)
{
    g_strfreev(columns->names);
    g_free(columns->server);
}

Field columns_join(const Columns *columns, const Rows *rows, Role role, GString *buffer)
{
    g_string_truncate(buffer, 0);
    size_t filled = 0;
    for (uint32_t part = 0; part <= columns->further[role].count; part++) {
        Field cell = rows_cell(rows, columns_part(columns, role, part));
        if (role == COLUMN_TRACE ? part : buffer->len && cell.length)
            g_string_append_c(buffer, role == COLUMN_TRACE ? '|' : role >= COLUMN_SOURCE ? ':' : ' ');
        for (size_t i = 0; i < cell.length; i++) {
            /* Different cells must never name the same trace. */
            if (role == COLUMN_TRACE && (cell.bytes[i] == '|' || cell.bytes[i] == '\\'))
                g_string_append_c(buffer, '\\');
            g_string_append_c(buffer, cell.bytes[i]);
        }
        filled += cell.length;
    }
    return (Field){buffer->str, filled ? buffer->len : 0};
}

bool columns_is_free(const Columns *columns, uint32_t column)
{
    for (Role role = 0; role < COLUMN_ROLES; role++)
        for (uint32_t part = 0; part <= columns->further[role].count; part++)
            if (columns_part(columns, role, part) == column)
                return false;
    return *columns->names[column];
}

char *columns_list_free(const Columns *columns)
{
    GString *list = g_string_new(NULL);
    for (uint32_t column = 0; column < columns->count; column++)
        if (columns_is_free(columns, column))
            g_string_append_printf(list, "%s%.*s", list->len ? ", " : "",
                                   FIELD_SHOWN(columns_name(columns, column)));
    return g_string_free(list, false);
}

void columns_describe(const Columns *columns, const ReadOptions *options, Document *document)
{
    for (Role role = 0; role < COLUMN_ROLES; role++) {
        if (!columns_have(columns, role))
            continue;
        g_autoptr(GString) list = g_string_new(NULL);
        for (uint32_t part = 0; part <= columns->further[role].count; part++)
            g_string_append_printf(list, "%s%.*s", part ? ", " : "",
                                   FIELD_SHOWN(columns_name(columns, columns_part(columns, role, part))));
        Role shown = role == COLUMN_SYMBOL && columns_have(columns, COLUMN_OUTPUT) ? COLUMN_INPUT : role;
        document_note(document, "%s_column: %s", role_name(shown), list->str);
    }
    if (columns->server)
        document_note(document, "server: %s", columns->server);
    if (columns->client)
        document_note(document, "client: %s", columns->client);
    if (columns->line > 1)
        document_note(document, "header_line: %u", columns->line);
    if (columns->units_line)
        document_note(document, "note: line %u is left out, since it seems to describe the columns",
                      columns->units_line);
    g_autofree char *left = columns_list_free(columns);
    if (!*left)
        return;
    document_note(document, "ignored_columns: %s", left);
    if (!columns_give_directions(columns) && !columns_have(columns, COLUMN_OUTPUT) &&
        !columns_have(columns, COLUMN_LABEL) && !options->direction_column && !options->remembered)
        document_note(document,
                      "note: every row is taken for an event with no reply; for replies, choose with "
                      "--direction-column "
                      "or --output-column among: %s",
                      left);
}
