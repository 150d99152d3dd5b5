#pragma once

#include "formats/csv/order.h"

/* Puts each trace's rows in the order of the column, with ties broken by `counter`, which may be NULL. Fails,
 * naming the options that settle it, where the rows might be in their true order already. */
bool sort_log(Log *log, const Columns *columns, const OrderColumn *order, const OrderColumn *counter,
              const ReadOptions *options, Document *document, GError **error);
