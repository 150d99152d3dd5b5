#pragma once

#include <stddef.h>
#include <stdint.h>

/* Something to be chosen by `key`; the caller gives `item` and `detail` their meaning. */
typedef struct {
    int64_t key;
    uint32_t item, detail;
} Ranked;

/* Moves the `wanted` greatest to the front, in no particular order but for the least of them, which comes
 * last. Returns how many that is. Takes linear time on average. */
size_t ranking_select(Ranked *entries, size_t count, size_t wanted);

/* Greatest first; ties by item, then detail. */
void ranking_sort(Ranked *entries, size_t count);
