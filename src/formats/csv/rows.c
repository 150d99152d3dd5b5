#include "formats/csv/rows.h"

#include <simde/x86/sse2.h>

static const char TOO_WIDE[] = "a row has more than 16384 cells";

Rows rows_start(const char *at, const char *end, uint32_t line, char separator)
{
    Rows rows = {.at = at,
                 .end = end,
                 .separator = separator,
                 .next_line = line,
                 .cells = g_new(Field, CSV_MAX_COLUMNS),
                 .unquoted = g_string_new(NULL)};
    csv_init(&rows.parser, CSV_STRICT);
    csv_set_delim(&rows.parser, separator);
    /* It grows its buffer by this much at a time, so a small step makes a long cell take quadratic time. */
    csv_set_blk_size(&rows.parser, 1 << 20);
    return rows;
}

void rows_clear(Rows *rows)
{
    csv_free(&rows->parser);
    g_free(rows->cells);
    g_string_free(rows->unquoted, true);
}

static void take_cell(void *bytes, size_t length, void *context)
{
    Rows *rows = context;
    if (rows->count == CSV_MAX_COLUMNS) {
        rows->problem = TOO_WIDE;
        return;
    }
    for (size_t i = 0; i < length; i++)
        g_string_append_c(rows->unquoted, ((const char *)bytes)[i]);
    rows->cells[rows->count++].length = length;
}

static void end_row(G_GNUC_UNUSED int terminator, void *context)
{
    ((Rows *)context)->row_ended = true;
}

static inline bool has_more(Rows *rows)
{
    if (!*rows->at && rows->text) {
        rows->at = text_next_block(rows->text);
        rows->end = rows->at + rows->text->length;
    }
    return *rows->at;
}

/* Feeds libcsv a line at a time, to know where the row ends. */
static void parse_quoted_row(Rows *rows)
{
    g_string_truncate(rows->unquoted, 0);
    rows->count = 0;
    for (rows->row_ended = false; !rows->row_ended && !rows->problem; rows->next_line++) {
        const char *line = rows->at;
        rows->at = next_line(line);
        size_t length = rows->at - line;
        if (csv_parse(&rows->parser, line, length, take_cell, end_row, rows) != length)
            rows->problem = "a quote is out of place; quote the whole cell, and double each quote inside it";
        else if (!rows->row_ended && !has_more(rows) &&
                 csv_parse(&rows->parser, "\n", 1, take_cell, end_row, rows) && !rows->row_ended)
            rows->problem = "a quote is not closed";
    }
    const char *bytes = rows->unquoted->str;
    for (uint32_t cell = 0; cell < rows->count; bytes += rows->cells[cell++].length)
        rows->cells[cell].bytes = bytes;
}

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static inline const char *cell_end(const char *at, const char *text_end, char separator)
{
    for (; text_end - at >= (ptrdiff_t)sizeof(simde__m128i); at += sizeof(simde__m128i)) {
        simde__m128i bytes = simde_mm_loadu_si128(at);
        int ends = simde_mm_movemask_epi8(
            simde_mm_or_si128(simde_mm_cmpeq_epi8(bytes, simde_mm_set1_epi8(separator)),
                              simde_mm_cmpeq_epi8(bytes, simde_mm_set1_epi8('\n'))));
        if (ends)
            return at + __builtin_ctz(ends);
    }
    while (*at && *at != separator && *at != '\n')
        at++;
    return at;
}

/* Cutting a row in place is several times as fast as libcsv. Returns false, having moved nothing, unless each
 * quoted cell is on one line, holds no quote, and ends right at its separator. */
static inline bool split_plain_row(Rows *rows)
{
    const char *at = rows->at;
    Field *cells = rows->cells;
    uint32_t count = 0;
    do {
        while (is_blank(*at) && *at != rows->separator)
            at++;
        if (count == CSV_MAX_COLUMNS)
            return false;
        const char *first = at, *end;
        if (G_UNLIKELY(*at == '"')) {
            end = cell_end(++first, rows->end, '"');
            at = end + 1;
            if (*end != '"' || (*at != rows->separator && *at != '\n'))
                return false;
        } else {
            end = at = cell_end(at, rows->end, rows->separator);
            while (end > first && is_blank(end[-1]))
                end--;
        }
        cells[count++] = (Field){first, end - first};
    } while (*at++ == rows->separator);
    rows->at = at[-1] ? at : at - 1;
    rows->count = count;
    rows->next_line++;
    return true;
}

bool rows_next(Rows *rows)
{
    while (!rows->problem && has_more(rows)) {
        rows->line = rows->next_line;
        if (!split_plain_row(rows))
            parse_quoted_row(rows);
        rows->width = rows->count;
        while (rows->count && !rows->cells[rows->count - 1].length)
            rows->count--;
        if (rows->count && !rows->problem)
            return true;
    }
    return false;
}
