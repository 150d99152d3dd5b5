#include "formats/csv/order.h"

#include "base/error.h"

#include <stdlib.h>

enum { BILLION = 1000000000, HALF_A_DAY = 12 * 60 * 60, HALF_A_YEAR = 366 * HALF_A_DAY, LONGEST_CODE = 20 };

/* One reading of the column. Each value is the difference of its whole part from the last, then its
 * fraction if the column has had any so far, seven bits to a byte. */
typedef struct {
    uint8_t *codes;
    size_t length, capacity;
    uint32_t first_fraction; /* the row; NONE when all are whole */
    Moment last;
    int64_t least, greatest;
    int64_t trend; /* how many more values rise than fall */
} Series;

struct OrderColumn {
    uint32_t rows;
    MomentKind kind;
    bool between_commas;
    bool possible[READINGS];
    bool diverged; /* until the readings differ, the first series serves both */
    Series series[READINGS];
    char *example; /* the cell at which they did */
    MomentCache cache;
};

OrderColumn *order_column_new(char separator)
{
    OrderColumn *order = g_new(OrderColumn, 1);
    *order = (OrderColumn){.between_commas = separator == ',',
                           .possible = {true, true},
                           .series = {{.first_fraction = NONE, .least = INT64_MAX, .greatest = INT64_MIN}}};
    return order;
}

void order_column_free(OrderColumn *order)
{
    if (!order)
        return;
    for (Reading reading = 0; reading < READINGS; reading++)
        g_free(order->series[reading].codes);
    g_free(order->example);
    g_free(order);
}

static inline uint8_t *put_code(uint8_t *at, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        *at++ = (uint8_t)(value | 0x80);
    *at++ = (uint8_t)value;
    return at;
}

static inline uint64_t take_code(const uint8_t **at)
{
    uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        value |= (uint64_t)(**at & 0x7f) << shift;
        if (*(*at)++ < 0x80)
            return value;
    }
}

static inline void series_add(Series *series, uint32_t row, Moment moment)
{
    if (series->length + LONGEST_CODE > series->capacity)
        series->codes = g_realloc(series->codes, series->capacity = series->capacity * 2 + 4096);
    int64_t difference = moment.whole - series->last.whole;
    uint8_t *end =
        put_code(series->codes + series->length, (uint64_t)difference << 1 ^ -(uint64_t)(difference < 0));
    if (moment.billionths)
        series->first_fraction = MIN(series->first_fraction, row);
    if (row >= series->first_fraction)
        end = put_code(end, moment.billionths % 1000 ? 2 * (uint64_t)moment.billionths + 1
                                                     : moment.billionths / 500);
    series->length = end - series->codes;
    if (row)
        series->trend += moment_is_before(series->last, moment) - moment_is_before(moment, series->last);
    series->last = moment;
    series->least = MIN(series->least, moment.whole);
    series->greatest = MAX(series->greatest, moment.whole);
}

/* Turns `*moment`, which starts as zero, from the value of the row before into that of `row`. */
static inline void series_next(const Series *series, uint32_t row, const uint8_t **at, Moment *moment)
{
    uint64_t code = take_code(at);
    moment->whole += (int64_t)(code >> 1 ^ -(code & 1));
    if (row >= series->first_fraction) {
        code = take_code(at);
        moment->billionths = code & 1 ? code / 2 : code * 500;
    }
}

bool order_column_add(OrderColumn *order, Field cell)
{
    Moments moments;
    moment_parse(cell, &order->cache, &moments);
    if (order->rows && moments.kind != order->kind)
        return false;
    order->kind = moments.kind;
    const Moment *value = moments.value;
    bool differ = value[0].whole != value[1].whole || value[0].billionths != value[1].billionths;
    if (differ && order->between_commas && moments.kind == MOMENT_NUMBER && moments.valid[READING_AMERICAN] &&
        memchr(cell.bytes, '.', cell.length))
        moments.valid[READING_EUROPEAN] = false;
    bool american = order->possible[READING_AMERICAN] &= moments.valid[READING_AMERICAN];
    bool european = order->possible[READING_EUROPEAN] &= moments.valid[READING_EUROPEAN];
    if (!american && !european)
        return false;

    Series *series = order->series;
    if (american && european && differ && !order->diverged) {
        order->diverged = true;
        order->example = g_strndup(cell.bytes, cell.length);
        series[1] = series[0];
        series[1].codes = g_memdup2(series[0].codes, series[0].capacity);
    }
    if (american || !order->diverged)
        series_add(&series[0], order->rows, value[american ? READING_AMERICAN : READING_EUROPEAN]);
    if (european && order->diverged)
        series_add(&series[1], order->rows, value[READING_EUROPEAN]);
    order->rows++;
    return true;
}

/* The series of the readings that every cell allowed: one or two. */
static const Series *live_series(const OrderColumn *order, size_t *count)
{
    *count = order->diverged && order->possible[0] && order->possible[1] ? 2 : 1;
    return &order->series[order->diverged && !order->possible[0]];
}

bool order_column_mostly_falls(const OrderColumn *order)
{
    size_t count;
    const Series *series = live_series(order, &count);
    return series[0].trend < 0 && series[count - 1].trend < 0;
}

bool order_column_is_sorted(const OrderColumn *order, const uint32_t *trace_of_row, uint32_t traces,
                            bool strictly)
{
    g_autofree Moment *latest = g_new(Moment, traces + 1);
    size_t count;
    for (const Series *series = live_series(order, &count); count--; series++) {
        for (uint32_t trace = 0; trace < traces; trace++)
            latest[trace] = (Moment){INT64_MIN};
        const uint8_t *at = series->codes;
        Moment moment = {0};
        for (uint32_t row = 0; row < order->rows; row++) {
            series_next(series, row, &at, &moment);
            Moment *before = &latest[trace_of_row[row]];
            if (strictly ? !moment_is_before(*before, moment) : moment_is_before(moment, *before))
                return false;
            *before = moment;
        }
    }
    return true;
}

/* Each row's value in units so small that the range just fits: `*per_whole` of them make one. */
static uint64_t *expand(const Series *series, uint32_t rows, uint64_t *per_whole)
{
    uint64_t range = (uint64_t)(series->greatest - series->least) + 1;
    for (*per_whole = BILLION; range > UINT64_MAX / *per_whole;)
        *per_whole /= 10;
    uint32_t unit = BILLION / *per_whole;
    uint64_t *keys = g_new(uint64_t, rows + 1);
    const uint8_t *at = series->codes;
    Moment moment = {0};
    for (uint32_t row = 0; row < rows; row++) {
        series_next(series, row, &at, &moment);
        keys[row] = (uint64_t)(moment.whole - series->least) * *per_whole + moment.billionths / unit;
    }
    return keys;
}

typedef struct {
    uint64_t key;
    uint32_t row;
} KeyedRow;

static int compare_rows(const void *left, const void *right)
{
    const KeyedRow *a = left, *b = right;
    return (a->key > b->key) - (a->key < b->key);
}

/* Stable. A short trace is ranked by counting, which has no branches to mispredict. */
static void sort_keyed(GArray *rows)
{
    enum { SHORT = 48 };
    if (rows->len > SHORT) {
        g_array_sort(rows, compare_rows);
        return;
    }
    KeyedRow given[SHORT];
    memcpy(given, rows->data, rows->len * sizeof *given);
    for (uint32_t i = 0; i < rows->len; i++) {
        uint32_t rank = 0;
        for (uint32_t j = 0; j < rows->len; j++)
            rank += given[j].key < given[i].key + (j < i);
        g_array_index(rows, KeyedRow, rank) = given[i];
    }
}

static bool sort_series(const OrderColumn *order, const Series *series, uint32_t *rows, const uint32_t *start,
                        uint32_t traces, uint32_t *ties, GError **error)
{
    uint64_t per_whole;
    g_autofree uint64_t *keys = expand(series, order->rows, &per_whole);
    g_autoptr(GArray) scratch = g_array_new(false, false, sizeof(KeyedRow));
    *ties = 0;
    for (uint32_t trace = 0; trace < traces; trace++) {
        uint32_t count = start[trace + 1] - start[trace], *first = rows + start[trace];
        KeyedRow *keyed = (KeyedRow *)g_array_set_size(scratch, count)->data;
        for (uint32_t i = 0; i < count; i++)
            keyed[i] = (KeyedRow){keys[first[i]], first[i]};
        for (uint32_t next = start[trace + 1]; next < MIN(start[trace + 1] + count, start[traces]); next++)
            __builtin_prefetch(&keys[rows[next]]);
        sort_keyed(scratch);
        for (uint32_t i = 0; i < count; i++)
            first[i] = keyed[i].row;
        for (uint32_t i = 1; i < count; i++) {
            uint64_t gap = keyed[i].key - keyed[i - 1].key;
            *ties += gap == 0;
            bool daily = order->kind == MOMENT_TIME_OF_DAY;
            if ((daily || order->kind == MOMENT_DAY_OF_YEAR) &&
                gap / per_whole > (daily ? HALF_A_DAY : HALF_A_YEAR))
                return fail(error,
                            "a trace seems to run past %s; add it, or keep the order of the rows with "
                            "--order-column none",
                            daily ? "midnight, but its times have no date"
                                  : "New Year, but its dates have no year");
        }
    }
    return true;
}

bool order_column_sort(const OrderColumn *order, uint32_t *rows, const uint32_t *start, uint32_t traces,
                       uint32_t *ties, GError **error)
{
    size_t count, size = order->rows * sizeof *rows;
    const Series *series = live_series(order, &count);
    g_autofree uint32_t *otherwise = count == 2 ? g_memdup2(rows, size) : NULL;
    if (otherwise && !sort_series(order, series + 1, otherwise, start, traces, ties, error))
        return false;
    if (!sort_series(order, series, rows, start, traces, ties, error))
        return false;
    if (!otherwise || memcmp(rows, otherwise, size) == 0)
        return true;
    return fail(error,
                "the order depends on how values such as '%s' are read; write %s, or keep the order of the "
                "rows with --order-column none",
                order->example,
                order->kind == MOMENT_DATE ? "dates as year-month-day"
                                           : "numbers without thousands separators");
}
