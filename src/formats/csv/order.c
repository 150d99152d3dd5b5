#include "formats/csv/order.h"

#include "base/error.h"
#include "formats/csv/moment.h"

struct OrderColumn {
    MomentKind kind;
    bool between_commas;
    bool possible[READINGS];
    GArray *values[READINGS]; /* of Moment. Until the readings differ, the first array serves both */
    char *example;            /* the cell at which they did */
    MomentCache cache;
};

OrderColumn *order_column_new(char separator)
{
    OrderColumn *order = g_new(OrderColumn, 1);
    *order = (OrderColumn){.between_commas = separator == ',',
                           .possible = {true, true},
                           .values = {g_array_new(false, false, sizeof(Moment))}};
    return order;
}

void order_column_free(OrderColumn *order)
{
    if (!order)
        return;
    for (Reading reading = 0; reading < READINGS; reading++)
        g_clear_pointer(&order->values[reading], g_array_unref);
    g_free(order->example);
    g_free(order);
}

bool order_column_add(OrderColumn *order, Field cell)
{
    Moments moments;
    moment_parse(cell, &order->cache, &moments);
    GArray **values = order->values;
    if (values[0]->len && moments.kind != order->kind)
        return false;
    order->kind = moments.kind;
    const Moment *value = moments.value;
    bool differ = moment_compare(&value[0], &value[1]);
    if (differ && order->between_commas && moments.kind == MOMENT_NUMBER && moments.valid[READING_AMERICAN] &&
        memchr(cell.bytes, '.', cell.length))
        moments.valid[READING_EUROPEAN] = false;
    bool american = order->possible[READING_AMERICAN] &= moments.valid[READING_AMERICAN];
    bool european = order->possible[READING_EUROPEAN] &= moments.valid[READING_EUROPEAN];
    if (american && european && differ && !values[1]) {
        order->example = g_strndup(cell.bytes, cell.length);
        values[1] = g_array_copy(values[0]);
    } else if (american != european && values[1]) {
        GArray *kept = values[european];
        g_array_unref(values[american]);
        values[0] = kept;
        values[1] = NULL;
    }
    g_array_append_vals(values[0], &value[american ? READING_AMERICAN : READING_EUROPEAN], 1);
    if (values[1])
        g_array_append_vals(values[1], &value[READING_EUROPEAN], 1);
    return american || european;
}

static const Moment *moments_of(const GArray *values)
{
    return (const Moment *)values->data;
}

static Course course_of(const Moment *value, const Log *log)
{
    Course course = {.first_fall = NONE};
    for (uint32_t trace = 0; trace < log->traces; trace++) {
        /* The greatest value so far, and the greatest that came after a greater one. */
        Moment highest = value[log->rows[log->start[trace]]], second = {INT64_MIN};
        for (uint32_t place = log->start[trace] + 1; place < log->start[trace + 1]; place++) {
            Moment now = value[log->rows[place]];
            int step = moment_compare(&now, &value[log->rows[place - 1]]);
            course.rises += step > 0;
            course.ties += step == 0;
            course.falls += step < 0;
            if (step < 0)
                course.first_fall = MIN(course.first_fall, log->rows[place]);
            if (moment_compare(&now, &highest) >= 0)
                highest = now;
            else if (moment_compare(&now, &second) >= 0)
                second = now;
            else
                course.tangled = true;
        }
    }
    return course;
}

Course order_column_course(const OrderColumn *order, const Log *log)
{
    Course one = course_of(moments_of(order->values[0]), log);
    Course other = order->values[1] ? course_of(moments_of(order->values[1]), log) : one;
    return other.falls > one.falls ? other : one;
}

bool order_column_mostly_falls(const OrderColumn *order)
{
    for (Reading reading = 0; reading < READINGS && order->values[reading]; reading++) {
        const Moment *value = moments_of(order->values[reading]);
        int64_t trend = 0;
        for (uint32_t row = 1; row < order->values[reading]->len; row++)
            trend += moment_compare(&value[row], &value[row - 1]);
        if (trend >= 0)
            return false;
    }
    return true;
}

bool order_column_holds_instants(const OrderColumn *order)
{
    enum { SECONDS_TO_2001 = 1000000000 };
    if (order->kind != MOMENT_NUMBER)
        return order->kind != MOMENT_TIME_OF_DAY;
    const Moment *value = moments_of(order->values[0]);
    for (uint32_t row = 0; row < order->values[0]->len; row++)
        if (value[row].whole < SECONDS_TO_2001 ||
            ABS(value[row].whole - value[0].whole) > value[0].whole / 100)
            return false;
    return true;
}

static bool are_numbered(const Moment *value, const uint32_t *rows, uint32_t count, uint32_t lowest)
{
    g_autofree bool *seen = g_new0(bool, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        Moment number = value[rows[i]];
        if (number.billionths || number.whole < lowest || number.whole > count || seen[number.whole])
            return false;
        seen[number.whole] = true;
    }
    return !seen[0] || !seen[count];
}

bool order_column_numbers_rows(const OrderColumn *order, const Log *log, uint32_t lowest)
{
    const Moment *value = moments_of(order->values[0]);
    const uint32_t *start = log->start;
    uint32_t trace = 0;
    while (trace < log->traces &&
           are_numbered(value, log->rows + start[trace], start[trace + 1] - start[trace], lowest))
        trace++;
    return order->kind == MOMENT_NUMBER &&
           (trace == log->traces || are_numbered(value, log->rows, start[log->traces], lowest));
}

typedef struct {
    Moment value; /* first, for `moment_compare` */
    uint32_t row;
} KeyedRow;

static bool sort_by(const Moment *value, MomentKind kind, const Log *log, uint32_t *rows, GError **error)
{
    enum { HALF_A_DAY = 12 * 60 * 60, HALF_A_YEAR = 366 * HALF_A_DAY };
    int64_t longest_gap = kind == MOMENT_TIME_OF_DAY   ? HALF_A_DAY
                          : kind == MOMENT_DAY_OF_YEAR ? HALF_A_YEAR
                                                       : INT64_MAX;
    g_autoptr(GArray) scratch = g_array_new(false, false, sizeof(KeyedRow));
    for (uint32_t trace = 0; trace < log->traces; trace++) {
        uint32_t count = log->start[trace + 1] - log->start[trace], *first = rows + log->start[trace];
        KeyedRow *keyed = (KeyedRow *)g_array_set_size(scratch, count)->data;
        for (uint32_t i = 0; i < count; i++)
            keyed[i] = (KeyedRow){value[first[i]], first[i]};
        g_array_sort(scratch, moment_compare); /* stable */
        for (uint32_t i = 0; i < count; i++) {
            first[i] = keyed[i].row;
            if (i && keyed[i].value.whole - keyed[i - 1].value.whole > longest_gap)
                return fail(error,
                            "a trace seems to run past %s; add it, or keep the order of the rows with "
                            "--order-column none",
                            kind == MOMENT_TIME_OF_DAY ? "midnight, but its times have no date"
                                                       : "New Year, but its dates have no year");
        }
    }
    return true;
}

bool order_column_sort(const OrderColumn *order, Log *log, GError **error)
{
    size_t size = log->start[log->traces] * sizeof *log->rows;
    g_autofree uint32_t *otherwise = order->values[1] ? g_memdup2(log->rows, size) : NULL;
    if (otherwise && !sort_by(moments_of(order->values[1]), order->kind, log, otherwise, error))
        return false;
    if (!sort_by(moments_of(order->values[0]), order->kind, log, log->rows, error))
        return false;
    if (!otherwise || memcmp(log->rows, otherwise, size) == 0)
        return true;
    return fail(error,
                "the order depends on how values such as '%s' are read; write %s, or keep the order of the "
                "rows with --order-column none",
                order->example,
                order->kind == MOMENT_DATE ? "dates as year-month-day"
                                           : "numbers without thousands separators");
}
