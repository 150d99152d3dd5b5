#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Numbers as people type them: 200000, 200_000, 2e5. Errors quote the text and give the range. */
bool number_parse_integer(const char *text, int64_t minimum, int64_t maximum, int64_t *value, GError **error);
bool number_parse_real(const char *text, double minimum, double maximum, double *value, GError **error);

/* The shortest text that reads back as `value`. The caller frees it. */
char *number_format_real(double value);
