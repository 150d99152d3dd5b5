#pragma once

#include <glib.h>
#include <stdbool.h>

#define BENCH_ERROR bench_error_quark()
GQuark bench_error_quark(void);

/* Sets `error` to a message for the user, and returns false so that a caller can `return fail(...)`. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The same, after "FILE:LINE: ". Line 0 is left out. */
bool fail_at(GError **error, const char *file, size_t line, const char *format, ...) G_GNUC_PRINTF(4, 5);
