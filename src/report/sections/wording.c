#include "report/sections/wording.h"

#include <math.h>
#include <string.h>

/* Three significant digits, but no fewer than the whole part has. */
static char *rounded(double value, const char *unit)
{
    if (!isfinite(value))
        return g_strdup(isnan(value) ? "-" : "inf");
    int decimals = value == 0 ? 0 : 2 - (int)floor(log10(fabs(value) * 1.0005));
    return g_strdup_printf("%.*f%s", CLAMP(decimals, 0, 9), value, unit);
}

char *word_count(double value)
{
    if (isnan(value))
        return g_strdup("-");
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%.0f", value);
    for (gssize position = (gssize)text->len - 3; position > 0; position -= 3)
        g_string_insert_c(text, position, ',');
    return g_string_free(text, false);
}

char *word_amount(double value)
{
    static const char *const units[] = {"", "k", "M", "G", "T"};
    size_t unit = 0;
    for (; value >= 999.5 && unit + 1 < G_N_ELEMENTS(units); unit++)
        value /= 1000;
    return !unit && value == rint(value) ? word_count(value) : rounded(value, units[unit]);
}

char *word_percent(double share)
{
    if (isnan(share))
        return g_strdup("-");
    if (share <= 0 || share >= 1)
        return g_strdup(share <= 0 ? "0%" : "100%");
    return g_strdup_printf("%.1f%%", CLAMP(100 * share, 0.1, 99.9));
}

char *word_points(double share)
{
    return isnan(share) ? g_strdup("-") : share == 0 ? g_strdup("0") : g_strdup_printf("%+.1f", 100 * share);
}

char *word_seconds(double value)
{
    return value > 0 && value < 0.9995 ? rounded(value * 1000, " ms") : rounded(value, " s");
}

char *word_factor(double value)
{
    return value >= 0.1 && value < 1 ? g_strdup_printf("%.2fx", value) : rounded(value, "x");
}

char *word_p_value(double value)
{
    return isnan(value) ? g_strdup("-") : value < 0.001 ? g_strdup("<0.001") : g_strdup_printf("%.3f", value);
}

char *word_rank(double value)
{
    return isnan(value) ? g_strdup("-") : g_strdup_printf("%.2f", value);
}

Wording word_of_measure(Measure measure)
{
    return measure_is_share(measure) ? word_percent : measure == MEASURE_TIME ? word_seconds : word_amount;
}

Wording word_of_gain(Measure measure)
{
    return measure_is_share(measure) ? word_points : word_factor;
}

char *word_ranked(const Matching *matching, Measure measure)
{
    return measure_is_effort(measure) ? g_strconcat(measure_name(measure), " to a solution", NULL)
                                      : measure_full_title(matching, measure);
}

static char *unit_of(char *text)
{
    return text + strspn(text, "+-0123456789.,");
}

char *word_estimate(Estimate estimate, Wording word)
{
    g_autofree char *value = word(estimate.value), *low = word(estimate.low), *high = word(estimate.high);
    if (isnan(estimate.low))
        return g_steal_pointer(&value);
    if (word != word_amount && g_str_equal(unit_of(low), unit_of(value)) &&
        g_str_equal(unit_of(high), unit_of(value)))
        *unit_of(low) = *unit_of(high) = '\0';
    return g_strdup_printf("%s [%s, %s]", value, low, high);
}

char *word_counted(uint64_t count, const char *noun)
{
    g_autofree char *number = word_count((double)count);
    return g_strdup_printf("%s %s%s", number, noun, count == 1 ? "" : "s");
}

char *word_budget(const Plan *plan)
{
    g_autofree char *evaluations = word_counted(plan->evaluations, "evaluation");
    if (!plan->seconds)
        return g_strdup(plan->evaluations ? evaluations : "no limit");
    return g_strdup_printf("%g s%s%s", plan->seconds, plan->evaluations ? " or " : "",
                           plan->evaluations ? evaluations : "");
}
