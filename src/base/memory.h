#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Fails at once when the system would not grant this much more memory, so that `job` is refused instead of
 * aborting half-way. */
bool memory_check(uint64_t bytes, const char *job, GError **error);
