#include "base/number.h"

#include "base/error.h"

#include <inttypes.h>
#include <math.h>

static char *without_underscores(const char *text)
{
    GString *digits = g_string_new(text);
    g_string_replace(digits, "_", "", 0);
    return g_strstrip(g_string_free(digits, false));
}

static bool read_real(const char *digits, double *value)
{
    char *end = NULL;
    *value = g_ascii_strtod(digits, &end);
    return end != digits && !*end && isfinite(*value);
}

bool number_parse_integer(const char *text, int64_t minimum, int64_t maximum, int64_t *value, GError **error)
{
    g_autofree char *digits = without_underscores(text);
    double real = 0;
    if (!read_real(digits, &real) || real != floor(real))
        return fail(error, "'%s' is not a whole number", text);
    /* A double would round the last digits of a large seed. */
    gint64 exact = 0;
    bool fits = g_ascii_string_to_signed(digits, 10, INT64_MIN, INT64_MAX, &exact, NULL);
    if (!fits && fabs(real) < 0x1p63) {
        exact = (int64_t)real;
        fits = true;
    }
    if (!fits || exact < minimum || exact > maximum)
        return fail(error, "'%s' is not between %" PRId64 " and %" PRId64, text, minimum, maximum);
    *value = exact;
    return true;
}

bool number_parse_real(const char *text, double minimum, double maximum, double *value, GError **error)
{
    g_autofree char *digits = without_underscores(text);
    double real = 0;
    if (!read_real(digits, &real))
        return fail(error, "'%s' is not a number", text);
    if (real < minimum || real > maximum)
        return fail(error, "'%s' is not between %g and %g", text, minimum, maximum);
    *value = real;
    return true;
}

char *number_format_real(double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, formats[i], value), NULL) == value)
            break;
    return g_strdup(text);
}
