#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Decides how many states each attempt gets. */
typedef struct {
    uint32_t ceiling;
    bool climbs;     /* sweep over growing sizes up to the ceiling, rather than stay at it */
    bool noisy;      /* an acceptable machine may then still lack states */
    uint32_t answer; /* states of the best acceptable machine so far, or 0 */
    uint32_t origin; /* the size of the attempt that found it */
} Sizes;

/* For the attempt that follows `failures` attempts without a new answer. */
uint32_t sizes_next(const Sizes *sizes, uint64_t failures);
