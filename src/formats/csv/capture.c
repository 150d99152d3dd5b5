/* A logic analyser's export: a column for each wire, and a row for each sample or each change. */
#include "base/error.h"
#include "base/suggest.h"
#include "formats/csv/csv.h"
#include "formats/csv/header.h"
#include "formats/csv/moment.h"
#include "formats/csv/units.h"
#include "formats/waves/sampler.h"

typedef struct {
    Sampler sampler;
    Rows rows;
    char **names;
    uint32_t *column; /* by probe */
    uint32_t time_column;
    double unit;
    MomentCache cache;
    Moment origin;
} Capture;

static void capture_clear(Capture *capture)
{
    sampler_clear(&capture->sampler);
    if (capture->names)
        rows_clear(&capture->rows);
    g_strfreev(capture->names);
    g_free(capture->column);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Capture, capture_clear)

/* sigrok opens with comments. They have the sampling rate, and the names of the columns that it calls
 * "logic". */
static const char *read_comments(const char *at, uint32_t *line, char ***channels, double *unit)
{
    for (; g_str_has_prefix(at, "; "); at = next_line(at), ++*line) {
        g_autofree char *comment = g_strndup(at, strcspn(at, "\n"));
        char *value = strstr(comment, ": "), *prefix = comment;
        if (value && g_str_has_prefix(comment, "; Channels") && !*channels)
            *channels = g_strsplit(value + 2, ", ", -1);
        double rate =
            value && g_str_has_prefix(comment, "; Samplerate") ? g_ascii_strtod(value + 2, &prefix) : 0;
        if (rate > 0)
            *unit = 1 / (rate * (strchr(prefix, 'G')   ? 1e9
                                 : strchr(prefix, 'M') ? 1e6
                                 : strchr(prefix, 'k') ? 1e3
                                                       : 1));
    }
    return at;
}

static bool read_header(Capture *capture, const Text *text, GError **error)
{
    const ReadOptions *options = capture->sampler.options;
    uint32_t line = 0;
    g_auto(GStrv) channels = NULL;
    Text rest = {.bytes = (char *)read_comments(text->bytes, &line, &channels, &capture->unit)};
    rest.length = text->length - (rest.bytes - text->bytes);
    Header header =
        header_find(&rest, &(ReadOptions){.input_column = options->input_signals ?: options->input_column,
                                          .output_column = options->output_signals ?: options->output_column,
                                          .symbol_column = options->clock});
    if (!header.start)
        return fail_at(error, text->name, 0,
                       text->length ? "expected a header row with the names of the signals"
                                    : "the file is empty");
    Rows *rows = &capture->rows;
    *rows = rows_start(header.start, line + header.line, header.dialect);
    rows_next(rows);
    capture->names = g_new0(char *, rows->count + 1);
    char **channel = channels;
    for (uint32_t column = 0; column < rows->count; column++) {
        Field cell = rows->cells[column];
        capture->names[column] = channel && *channel && field_is(cell, "logic")
                                     ? g_strdup(*channel++)
                                     : g_strndup(cell.bytes, cell.length);
    }
    return true;
}

/* Letter case counts only where it tells two columns apart. */
static uint32_t find_column(char **names, const char *wanted)
{
    for (int exact = 1; exact >= 0; exact--)
        for (uint32_t column = 0; names[column]; column++)
            if ((exact ? strcmp : g_ascii_strcasecmp)(names[column], wanted) == 0)
                return column;
    return NONE;
}

static bool fail_without_column(const Capture *capture, const char *option, const char *name, GError **error)
{
    g_autofree char *hint = suggest_name(name, (const char *const *)capture->names);
    return fail_at(error, capture->sampler.reader.document->name, capture->rows.line,
                   "%s: there is no column '%s'%s", option, name, hint);
}

static bool find_probes(Capture *capture, GError **error)
{
    const Sampler *sampler = &capture->sampler;
    capture->column = new_nones(sampler->probe_count);
    for (uint32_t i = 0; i < sampler->probe_count; i++) {
        const Probe *probe = &sampler->probes[i];
        capture->column[i] = find_column(capture->names, probe->name);
        if (capture->column[i] == NONE && !sampler_can_do_without(sampler, probe))
            return fail_without_column(capture, probe->option, probe->name, error);
    }
    return true;
}

/* As in "Time [s]", "time_ns" or "microseconds". */
static double unit_of_column(const char *name)
{
    g_auto(GStrv) words = g_strsplit_set(name, " _[]()", -1);
    for (char **word = words; *word; word++)
        if (duration_parse(*word) > 0)
            return duration_parse(*word);
    return 0;
}

static bool is_probed(const Capture *capture, uint32_t column)
{
    for (uint32_t i = 0; i < capture->sampler.probe_count; i++)
        if (capture->column[i] == column)
            return true;
    return false;
}

/* Without such a column, the rows count the time. */
static bool find_times(Capture *capture, GError **error)
{
    const char *wanted = capture->sampler.options->order_column;
    capture->time_column = wanted ? find_column(capture->names, wanted) : NONE;
    if (wanted && capture->time_column == NONE && !g_str_equal(wanted, "none"))
        return fail_without_column(capture, "--order-column", wanted, error);
    for (uint32_t column = 0; !wanted && capture->time_column == NONE && capture->names[column]; column++) {
        const char *name = capture->names[column];
        if (!is_probed(capture, column) &&
            (header_rank((Field){name, strlen(name)}, COLUMN_ORDER) <= RANK_OF_TIMES ||
             (!column && strlen(name) > 1 && unit_of_column(name) > 0)))
            capture->time_column = column;
    }
    if (capture->time_column != NONE)
        capture->unit = unit_of_column(capture->names[capture->time_column]);
    return true;
}

static bool read_time(Capture *capture, double *time, GError **error)
{
    const Rows *rows = &capture->rows;
    const Sampler *sampler = &capture->sampler;
    if (capture->time_column == NONE) {
        *time += sampler->begun;
        return true;
    }
    Field cell = rows_cell(rows, capture->time_column);
    Moments moments;
    moment_parse(cell, &capture->cache, &moments);
    bool decimal_comma = rows->dialect.separator != ',' && memchr(cell.bytes, ',', cell.length);
    Reading reading = decimal_comma || !moments.valid[READING_AMERICAN] ? READING_EUROPEAN : READING_AMERICAN;
    if (moments.valid[reading]) {
        Moment moment = moments.value[reading];
        capture->origin = sampler->begun ? capture->origin : moment;
        *time = (double)(moment.whole - capture->origin.whole) +
                ((double)moment.billionths - capture->origin.billionths) / 1e9;
    }
    return (moments.valid[reading] && *time >= sampler->time) ||
           fail_at(error, sampler->reader.document->name, rows->line,
                   "'%.*s' in the column '%s' is %s; name the column of times with --order-column, or 'none' "
                   "to count rows",
                   FIELD_SHOWN(cell), capture->names[capture->time_column],
                   moments.valid[reading] ? "earlier than the time above it" : "not a time");
}

/* An empty cell is unknown, and a table that has one may have turned the others into 0.0 and 1.0. */
static Field levels_in_row(const Capture *capture, uint32_t probe)
{
    Field cell = rows_cell(&capture->rows, capture->column[probe]);
    if (cell.length > 2 && memcmp(cell.bytes + cell.length - 2, ".0", 2) == 0)
        cell.length -= 2;
    return cell.length ? cell : (Field){"x", 1};
}

static bool is_marked_hexadecimal(Field cell)
{
    return cell.length > 2 && g_ascii_strncasecmp(cell.bytes, "0x", 2) == 0;
}

/* Unless the user has said otherwise, the first row shows how a column is written. */
static void find_width(const Capture *capture, uint32_t index)
{
    Probe *probe = &capture->sampler.probes[index];
    probe_drop_range(probe);
    if (capture->column[index] == NONE) {
        probe->width = 0;
    } else if (!probe->radix) {
        Field cell = levels_in_row(capture, index);
        probe->marked = is_marked_hexadecimal(cell);
        probe->radix = probe->marked ? 16 : 2;
        probe->width = probe->marked ? 4 * (cell.length - 2) : cell.length;
    }
}

/* A negative number is taken in two's complement. */
static bool write_number(char *to, const Probe *probe, Field cell)
{
    bool negative = cell.length > 1 && *cell.bytes == '-';
    size_t first = probe->radix == 16 && is_marked_hexadecimal(cell) ? 2 : negative;
    memset(to, '0', probe->width);
    for (size_t i = first; i < cell.length; i++) {
        uint32_t carry = (uint32_t)g_ascii_xdigit_value(cell.bytes[i]);
        if (level_of(cell.bytes[i]) == 'x' && (!i || probe->radix == 16))
            return memset(to, 'x', probe->width);
        if (carry >= probe->radix || (probe->marked && first != 2))
            return false;
        for (uint32_t bit = probe->width; bit--; carry /= 2) {
            carry += (to[bit] == '1') * probe->radix;
            to[bit] = (char)('0' + carry % 2);
        }
        if (carry)
            return false;
    }
    const char *lowest_one = negative ? memrchr(to, '1', probe->width) : NULL;
    for (char *bit = to; lowest_one && bit < lowest_one; bit++)
        *bit ^= 1;
    return !lowest_one || *to == '1';
}

static bool read_levels(Capture *capture, GError **error)
{
    Sampler *sampler = &capture->sampler;
    for (uint32_t i = 0; i < sampler->probe_count; i++) {
        const Probe *probe = &sampler->probes[i];
        Field cell = levels_in_row(capture, i);
        char *to = sampler->now + probe->offset;
        if (probe->width &&
            !(probe->radix == 2 ? levels_write(to, probe->width, cell) : write_number(to, probe, cell)))
            return fail_at(
                error, sampler->reader.document->name, capture->rows.line,
                "'%.*s' in the column '%s' is not a %u-bit value in base %u; name a bus with its width "
                "and b, d or h for its base, as in %s=8d",
                FIELD_SHOWN(cell), probe->name, probe->width, probe->radix,
                capture->names[capture->column[i]]);
    }
    return true;
}

static bool find_columns(Capture *capture, const Text *text, const ReadOptions *options, Document *document,
                         GError **error)
{
    return sampler_plan(&capture->sampler, options, document, error) && read_header(capture, text, error) &&
           find_probes(capture, error) && find_times(capture, error);
}

bool csv_holds_capture(const Text *text, const ReadOptions *options)
{
    g_auto(Capture) capture = {0};
    return find_columns(&capture, text, options, &(Document){.name = (char *)text->name}, NULL);
}

/* Returns whether a row follows. */
static bool skip_units(Capture *capture)
{
    Field cell = rows_cell(&capture->rows, capture->time_column);
    g_autofree char *unit = g_strndup(cell.bytes, cell.length);
    if (unit_of_column(unit) > 0)
        capture->unit = unit_of_column(unit);
    return rows_next(&capture->rows);
}

bool csv_read_capture(Text *text, const ReadOptions *options, Document *document, GError **error)
{
    g_auto(Capture) capture = {0};
    if (!find_columns(&capture, text, options, document, error))
        return false;
    Sampler *sampler = &capture.sampler;
    Rows *rows = &capture.rows;
    rows->text = text;
    if (!rows_next(rows) || (units_fill_row(rows) && !skip_units(&capture)))
        return fail_at(error, document->name, rows->line, "%s", rows->problem ?: "the table has no rows");
    for (uint32_t i = 0; i < sampler->probe_count; i++)
        find_width(&capture, i);
    if (!sampler_start(sampler, capture.unit, error))
        return false;
    double time = 0;
    for (bool more = true; more; more = rows_next(rows)) {
        if (rows->count > g_strv_length(capture.names))
            return fail_at(error, document->name, rows->line, "the row has more cells than the header");
        if (!read_time(&capture, &time, error) || !read_levels(&capture, error) ||
            !sampler_settle(sampler, time, rows->line, error))
            return false;
    }
    if (rows->problem)
        return fail_at(error, document->name, rows->line, "%s", rows->problem);
    return sampler_finish(sampler, time, error);
}
