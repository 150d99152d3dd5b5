#pragma once

#include <stdint.h>

/* Logarithms in integers, because libm's last digits differ between processors. */
enum { FIXED_LOG_SHIFT = 16, FIXED_LOG_ONE = 1 << FIXED_LOG_SHIFT };

/* log2(value) in units of 1/FIXED_LOG_ONE, rounded down; 0 for 0. Hot loops should keep a table. */
uint32_t fixed_log2(uint64_t value);
