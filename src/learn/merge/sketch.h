#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The labels within five steps of a node with two inputs, as two sets of places: those with an even output
 * and those with an odd one. Place 1 is the node itself, and places 2^d to 2^(d+1) - 1 are the words of
 * length d in symbol order. Two nodes cannot be merged if a place is even for one and odd for the other. */
typedef uint64_t Sketch __attribute__((vector_size(16)));

/* What a node's two children contribute to it. */
static inline Sketch sketch_join(Sketch left, Sketch right)
{
    Sketch sketch = {0};
    for (int width = 1; width <= 16; width *= 2) {
        uint64_t level = ((UINT64_C(1) << width) - 1) << width;
        sketch |= (left & level) << width | (right & level) << 2 * width;
    }
    return sketch;
}

static inline Sketch sketch_label(int place, bool known, bool odd)
{
    return (Sketch){(uint64_t)(known & !odd) << place, (uint64_t)(known & odd) << place};
}

/* Bit i of the result says whether `sketch` is free of conflict with {even[i], odd[i]}, for i below `count`,
 * which is 1 to 64. It reads up to SKETCH_OVERRUN words further, and may set bits for them too. */
enum { SKETCH_OVERRUN = 3 };
typedef uint64_t (*SketchSieve)(Sketch sketch, const uint64_t *even, const uint64_t *odd, uint32_t count);

uint64_t sketch_sieve_plain(Sketch sketch, const uint64_t *even, const uint64_t *odd, uint32_t count);

/* The fastest for this processor. */
SketchSieve sketch_sieve(void);
