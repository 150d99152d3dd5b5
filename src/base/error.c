#include "base/error.h"

G_DEFINE_QUARK(fsmbench, bench_error)

bool fail(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(BENCH_ERROR, 0, format, arguments));
    va_end(arguments);
    return false;
}

bool fail_at(GError **error, const char *file, size_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return line ? fail(error, "%s:%zu: %s", file, line, message) : fail(error, "%s: %s", file, message);
}
