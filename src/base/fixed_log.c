#include "base/fixed_log.h"

uint32_t fixed_log2(uint64_t value)
{
    if (!value)
        return 0;
    int zeros = __builtin_clzll(value);
    uint32_t logarithm = (uint32_t)(63 - zeros);
    /* Squaring a mantissa in [1, 2) doubles its logarithm, which brings up one more binary digit. */
    uint64_t mantissa = value << zeros >> 32;
    for (int digit = 0; digit < FIXED_LOG_SHIFT; digit++) {
        uint64_t square = mantissa * mantissa;
        uint32_t carry = (uint32_t)(square >> 63);
        logarithm = logarithm << 1 | carry;
        mantissa = square >> (31 + carry);
    }
    return logarithm;
}
