#pragma once

#include "formats/csv/moment.h"

/* The values of an order column, row by row. Most logs are in order already and never need them again, so
 * they are kept as differences of a byte or a few. */
typedef struct OrderColumn OrderColumn;

/* In a file whose cells are between commas, a point in a number is a decimal point. */
OrderColumn *order_column_new(char separator);
void order_column_free(OrderColumn *order);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OrderColumn, order_column_free)

/* Fails on a cell that is no number or time, or that cannot be read in the way of those before it. */
bool order_column_add(OrderColumn *order, Field cell);

/* Whether more values fall than rise from one row to the next. */
bool order_column_mostly_falls(const OrderColumn *order);

/* Whether each trace's rows are in order, however the values are read; if `strictly`, without ties. */
bool order_column_is_sorted(const OrderColumn *order, const uint32_t *trace_of_row, uint32_t traces,
                            bool strictly);

/* Sorts each trace's rows, `rows[start[t]]` to `rows[start[t + 1] - 1]`; equal ones stay as they are. Sets
 * `*ties` to the number of rows equal to the one before. Fails when the order is ambiguous. */
bool order_column_sort(const OrderColumn *order, uint32_t *rows, const uint32_t *start, uint32_t traces,
                       uint32_t *ties, GError **error);
