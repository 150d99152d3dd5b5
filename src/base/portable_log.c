#include "base/portable_log.h"

#include <math.h>

double portable_log2(double value)
{
    int exponent = 0;
    double mantissa = frexp(value, &exponent) * M_SQRT2;
    /* The series of 2 atanh((m - 1) / (m + 1)), which is ln m. */
    double ratio = (mantissa - 1) / (mantissa + 1), sum = 0;
    for (int power = 15; power > 0; power -= 2)
        sum = sum * ratio * ratio + 1.0 / power;
    return exponent - 0.5 + 2 * ratio * sum * M_LOG2E;
}

/* Stirling's series, from an argument large enough for it. */
double portable_log2_gamma(double value)
{
    double skipped = 1;
    while (value < 10)
        skipped *= value++;
    double square = value * value, series = (1.0 / 12 - (1.0 / 360 - 1 / (1260 * square)) / square) / value;
    return (value - 0.5) * portable_log2(value) + (series - value) * M_LOG2E +
           portable_log2(2 * M_PI / (skipped * skipped)) / 2;
}
