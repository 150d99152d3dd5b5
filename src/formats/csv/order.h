#pragma once

#include "formats/csv/log.h"

/* The values of an order column, row by row. */
typedef struct OrderColumn OrderColumn;

/* In a file whose cells are between commas, a point in a number is a decimal point. */
OrderColumn *order_column_new(char separator);
void order_column_free(OrderColumn *order);

/* Fails on a cell that is no number or time, or that cannot be read in the way of those before it. */
bool order_column_add(OrderColumn *order, Field cell);

/* How the values run along each trace of a log. Where they can be read in two ways, the worse one counts. */
typedef struct {
    uint32_t rises, ties, falls;
    uint32_t first_fall; /* the earliest row that is below the one before it in its trace; else NONE */
    /* Some trace cannot be split into two rising series, as it could if a counter had wrapped, a clock had
     * been set back, or each side had kept its own. */
    bool tangled;
} Course;

Course order_column_course(const OrderColumn *order, const Log *log);

/* Whether more values fall than rise from each row of the file to the next. */
bool order_column_mostly_falls(const OrderColumn *order);

/* Whether the values are dates, or large and close together as seconds since 1970 are. */
bool order_column_holds_instants(const OrderColumn *order);

/* Whether the values number the rows of each trace, or of the whole log, from `lowest` or from 1 on, with no
 * gap and no repeat. */
bool order_column_numbers_rows(const OrderColumn *order, const Log *log, uint32_t lowest);

/* Sorts each trace's rows; equal ones stay as they are. Fails when the order is ambiguous. */
bool order_column_sort(const OrderColumn *order, Log *log, GError **error);
