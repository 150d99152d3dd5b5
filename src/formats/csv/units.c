#include "formats/csv/units.h"

#define UNIT "[mnpu]?s|\xc2\xb5s|m?sec|(milli|micro|nano)?seconds|min|h|m?V|m?A|[kM]?Hz|bits?|bytes?|%|#"
#define TYPE \
    "id|string|str|text|char|enum|int\\d*|integer|number|float\\d*|double|bool|boolean|date|(date)?time"

static bool all_cells_match(const Rows *row, const char *pattern)
{
    g_autofree char *whole = g_strdup_printf("^(%s|)$", pattern);
    g_autoptr(GRegex) regex = g_regex_new(whole, G_REGEX_RAW, 0, NULL);
    for (uint32_t cell = 0; cell < row->count; cell++)
        if (!g_regex_match_full(regex, row->cells[cell].bytes, (gssize)row->cells[cell].length, 0, 0, NULL,
                                NULL))
            return false;
    return true;
}

/* Any of these words may be a symbol, so one of them must also stand above a number. */
static bool heads_a_number(const Rows *row)
{
    g_auto(Rows) below = rows_start(row->at, row->next_line, row->dialect);
    bool only_dashes = all_cells_match(row, "-");
    rows_next(&below);
    for (uint32_t cell = 0; cell < MIN(row->count, below.count); cell++)
        if (row->cells[cell].length && (only_dashes || !field_is(row->cells[cell], "-")) &&
            below.cells[cell].length && g_ascii_isdigit(*below.cells[cell].bytes))
            return true;
    return false;
}

bool units_fill_row(const Rows *row)
{
    if (row->width < 2 || row->dialect.zeek)
        return false;
    return all_cells_match(row, ":?---+:?|\\[(-|" UNIT ")?\\]") ||
           (all_cells_match(row, "-|\\[.*\\]|\\((-|" UNIT ")\\)|" UNIT "|" TYPE) && heads_a_number(row));
}
