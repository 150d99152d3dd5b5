/* Decides whether a log's order column or the order of its rows is to be believed. */
#include "formats/csv/sort.h"

#include "base/error.h"
#include "formats/csv/header.h"

/* A column that is only named like an order may hold durations, a counter that wraps, or a clock that was set
 * back. None of them gives each row a number of its own, or dates that are all out of order. */
static bool can_only_be_an_order(const Log *log, const Columns *columns, const OrderColumn *order,
                                 Course course)
{
    uint32_t rank = header_rank(columns_name(columns, columns->column[COLUMN_ORDER]), COLUMN_ORDER);
    if (!course.tangled)
        return rank < RANK_OF_TIMES && order_column_numbers_rows(order, log, 1);
    bool scrambled = course.falls >= course.rises / 3;
    return order_column_numbers_rows(order, log, 0) ||
           (scrambled && rank != NONE && order_column_holds_instants(order));
}

static void reverse_traces(Log *log)
{
    for (uint32_t trace = 0; trace < log->traces; trace++)
        for (uint32_t *a = log->rows + log->start[trace], *b = log->rows + log->start[trace + 1] - 1; a < b;
             a++, b--) {
            uint32_t row = *a;
            *a = *b;
            *b = row;
        }
}

/* A counter is believed if it has no ties of its own, and never disagrees with the order column. */
static bool sort_by_counter(Log *log, const OrderColumn *order, const OrderColumn *counter)
{
    Log sorted = *log;
    g_autofree uint32_t *rows = sorted.rows = g_memdup2(log->rows, log->start[log->traces] * sizeof *rows);
    if (!order_column_sort(counter, &sorted, NULL) || order_column_course(counter, &sorted).ties ||
        order_column_course(order, &sorted).falls)
        return false;
    memcpy(log->rows, rows, log->start[log->traces] * sizeof *rows);
    return true;
}

bool sort_log(Log *log, const Columns *columns, const OrderColumn *order, const OrderColumn *counter,
              const ReadOptions *options, Document *document, GError **error)
{
    const char *name = columns->names[columns->column[COLUMN_ORDER]];
    Course course = order_column_course(order, log);
    bool newest_first = !course.rises && order_column_mostly_falls(order);
    if (!course.falls && !(course.ties && (options->ties || newest_first)))
        return true;
    if (course.falls && !options->order_column && !options->ties &&
        !can_only_be_an_order(log, columns, order, course))
        return fail_at(error, document->name, log_line(log, course.first_fall),
                       "'%s' is lower here than in the trace's row before; sort by it with --order-column "
                       "'%s%s%s', or keep the order of the rows with --order-column none",
                       name,
                       columns_have(columns, COLUMN_DATE) ? columns->names[columns->column[COLUMN_DATE]] : "",
                       columns_have(columns, COLUMN_DATE) ? "," : "", name);
    if (course.falls && counter && !options->ties && sort_by_counter(log, order, counter))
        return true;
    if (g_strcmp0(options->ties, "reverse") == 0)
        reverse_traces(log);
    if (!order_column_sort(order, log, error)) {
        g_prefix_error(error, "%s: column '%s': ", document->name, name);
        return false;
    }
    uint32_t ties = order_column_course(order, log).ties;
    if (!ties || options->ties)
        return true;
    /* Such rows are backwards if a log viewer wrote them, but forwards if a spreadsheet sorted them. */
    if (order_column_mostly_falls(order))
        return fail_at(
            error, document->name, 0,
            "the newest rows come first, and %u have the same time as another of their trace; give "
            "--ties reverse if those stand backwards too, or else --ties keep",
            ties);
    document_note(
        document,
        "note: the rows were sorted, but %u share their place with another and keep the file's order", ties);
    return true;
}
