#pragma once

#include "store/store.h"

/* Fails unless `path` is a sound database of ours, or an empty file. */
bool store_check(const char *path, GError **error);

/* Adds the plans and runs of such a database, all or nothing, and counts the runs that are new or
 * newer. Of two rows for one run the later stays, and the other is kept as superseded. So merging again
 * changes nothing, and the order of merging does not matter. */
bool store_merge(Store *store, const char *path, uint64_t *added, GError **error);

/* Copies the rows, without their details, of the runs at `path` that the store's plans could use. That makes
 * it a small record of what is done, which must never be merged. */
bool store_copy_run_rows(Store *store, const char *path, GError **error);
