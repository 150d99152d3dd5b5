#pragma once

#include "learn/ga/kernel/lanes.h"
#include "learn/ga/kernel/simd.h"

/* A histogram of states for each byte of a vector, in the instruction set being compiled. */

#if defined(X86) || defined(__aarch64__)
enum { PAIR_MAX = 3, NIBBLE_MAX = 15 };

/* Up to NIBBLE_MAX steps of `tally_states`, in `turns` of `at_once`. */
ALWAYS_INLINE void tally_nibbles(const Bytes *steps, uint32_t turns, uint32_t at_once, Bytes marks,
                                 Bytes *sums)
{
    Bytes all = {0}, odd = {0};
#pragma GCC unroll 5
    for (uint32_t turn = 0; turn < turns; turn++) {
        Bytes pairs = {0};
#pragma GCC unroll 3
        for (uint32_t i = 0; i < at_once; i++)
            pairs += bytes_shuffle(marks, *steps++);
        all += pairs;
        odd += (Bytes)((BytePairs)pairs >> 2) & 0x33;
    }
    sums[0] += all;
    sums[1] += odd;
    sums[2] += (all - (odd << 2)) >> 4;
    sums[3] += odd >> 4;
}

/* Counts how often each byte is each of the four states from `first_state` on, in at most MAX_RUN steps.
 * A shuffle turns a state into a 1 in its own pair of bits. Before those overflow, the odd pairs are also
 * added up apart, and so later are the high nibbles. The sums wrap, and come right by subtraction. */
ALWAYS_INLINE void tally_states(const Bytes *steps, uint32_t length, uint32_t first_state, Bytes *tally)
{
    static const uint8_t ones[2 * GROUP_BYTES] = {[GROUP_BYTES] = 0x01, 0x04, 0x10, 0x40};
    Bytes marks = bytes_repeat(ones + GROUP_BYTES - first_state), sums[4] = {0};
    for (; length >= NIBBLE_MAX; length -= NIBBLE_MAX, steps += NIBBLE_MAX)
        tally_nibbles(steps, NIBBLE_MAX / PAIR_MAX, PAIR_MAX, marks, sums);
    tally_nibbles(steps, length, 1, marks, sums);
    tally[0] = sums[0] - (sums[1] << 2) - (sums[2] << 4);
    tally[1] = sums[1] - (sums[3] << 4);
    tally[2] = sums[2];
    tally[3] = sums[3];
}

/* Adds to `counts[state][byte]` how often that byte of the steps is that state. A byte of 255 is none. */
static inline void tally_run(const Bytes *steps, uint32_t length, uint32_t states, Counts *counts)
{
    for (uint32_t first = 0; first < states; first += GROUP_BYTES) {
        /* A shuffle tells 16 states apart. The others are moved to where it gives 0. */
        Bytes window[MAX_RUN], tally[GROUP_BYTES];
        for (uint32_t step = 0; states > GROUP_BYTES && step < length; step++)
            window[step] =
                bytes_min(steps[step] - (uint8_t)first, (Bytes){0} + GROUP_BYTES) + (128 - GROUP_BYTES);
        size_t used = states - first < GROUP_BYTES ? states - first : GROUP_BYTES;
        for (uint32_t state = 0; state < used; state += 4)
            tally_states(states > GROUP_BYTES ? window : steps, length, state, tally + state);
        for (size_t state = 0; state < used; state++)
            for (size_t part = 0; part < VECTOR_BYTES; part += COUNTS_PER_VECTOR)
                *counts++ += counts_widen((const uint8_t *)&tally[state] + part);
    }
}
#endif
