#pragma once

#include "learn/ga/kernel/kernel.h"
#include "learn/ga/kernel/simd.h"

/* Inlined where `width` is a constant, so that each kernel gets these loops in its own vector code. */

ALWAYS_INLINE void majority_losses(const Objective *objective, const uint32_t *counts, size_t width,
                                   uint64_t *losses)
{
    const Tape *tape = objective->tape;
    size_t row = objective->shape.states * width;
    for (size_t part = 0; part < width; part += COUNTS_PER_VECTOR * 2) {
        Counts right[2] = {0};
        for (uint32_t column = 0; column < tape->columns; column++) {
            const uint32_t *first = counts + tape->first_event[column] * row + part;
            size_t span = (tape->first_event[column + 1] - tape->first_event[column]) * row;
            for (size_t state = 0; state < row; state += width) {
                Counts most[2] = {0};
                for (size_t event = 0; event < span; event += row)
                    for (size_t i = 0; i < 2; i++)
                        most[i] = counts_max(most[i], ((const Counts *)(first + state + event))[i]);
                right[0] += most[0];
                right[1] += most[1];
            }
        }
        for (size_t i = 0; i < COUNTS_PER_VECTOR * 2; i++)
            losses[part + i] = tape->known - right[i / COUNTS_PER_VECTOR][i % COUNTS_PER_VECTOR];
    }
}

ALWAYS_INLINE void entropy_losses(const Objective *objective, const uint32_t *counts, size_t width,
                                  uint32_t size, uint64_t *losses)
{
    const Objective local = *objective;
    const Tape *tape = local.tape;
    size_t states = local.shape.states;
    for (size_t i = 0; i < size; i++)
        losses[i] = 0;
    for (uint32_t column = 0; column < tape->columns; column++)
        for (size_t state = 0; state < states; state++) {
            uint32_t total[KERNEL_MAX_WIDTH];
            for (size_t i = 0; i < width; i++)
                total[i] = 0;
            for (size_t event = tape->first_event[column]; event < tape->first_event[column + 1]; event++) {
                const uint32_t *count = counts + (event * states + state) * width;
                for (size_t i = 0; i < width; i++)
                    total[i] += count[i];
                for (size_t i = 0; i < size; i++)
                    losses[i] -= objective_n_log_n(&local, count[i]);
            }
            for (size_t i = 0; i < size; i++)
                losses[i] += objective_n_log_n(&local, total[i]);
        }
}

/* The last part of Kernel.count. */
ALWAYS_INLINE void count_losses(const Objective *objective, const uint32_t *counts, size_t width,
                                uint32_t size, uint64_t *losses)
{
    if (objective->fitness == FITNESS_MAJORITY)
        majority_losses(objective, counts, width, losses);
    if (objective->fitness == FITNESS_ENTROPY)
        entropy_losses(objective, counts, width, size, losses);
}
