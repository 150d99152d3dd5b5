#pragma once

#include "plan/slice.h"
#include "store/store.h"

/* Writes a runnable plan's YAML into a folder, and for each instance of the slice its target, sample and
 * tests, with a line in instances.tsv. `format` is that of samples and tests, or NULL for the usual one. */
bool export_instances(const Plan *plan, const Slice *slice, const char *folder, const char *format,
                      GError **error);

/* Writes the stored scripts of a plan's outside programs. */
bool export_scripts(Store *store, int64_t plan, const char *folder, GError **error);
