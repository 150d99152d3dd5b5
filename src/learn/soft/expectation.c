#include "learn/soft/expectation.h"

#include "base/portable_log.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCKS_AT_ONCE = 4 };

void expectation_init(Expectation *expectation, uint32_t states)
{
    size_t cells = (size_t)(SOFT_WINDOW + 1) * states;
    *expectation = (Expectation){weights_allocate(cells), weights_allocate(SOFT_WINDOW + 1),
                                 weights_allocate(2 * (size_t)states), g_new(uint32_t, cells + 1)};
}

void expectation_clear(Expectation *expectation)
{
    free(expectation->forward);
    free(expectation->scale);
    free(expectation->backward);
    g_free(expectation->likely);
}

/* The chances of the next states, for `width` blocks that stay in registers. */
__attribute__((always_inline)) static inline void spread(Floats *to, const Floats *table, size_t blocks,
                                                         size_t width, const float *from,
                                                         const uint32_t *likely, uint32_t count)
{
    Floats sums[BLOCKS_AT_ONCE] = {{0}};
    for (uint32_t i = 0; i < count; i++)
        for (size_t block = 0; block < width; block++)
            sums[block] += from[likely[i]] * table[likely[i] * blocks + block];
    for (size_t block = 0; block < width; block++)
        to[block] = sums[block];
}

__attribute__((always_inline)) static inline void run_forward(Expectation *self, const Weights *weights,
                                                              const TraceWindow *window)
{
    size_t states = weights->states, blocks = states / SOFT_LANES;
    for (size_t state = 0; state < states; state++)
        self->forward[state] = window->from_root ? (float)!state : 1 / (float)states;
    double surprise = 1;
    for (size_t position = 0;; position++) {
        float *chances = self->forward + position * states;
        Floats *here = (Floats *)chances, total = {0};
        const Floats *output = (const Floats *)weights->output + window->label[position] * blocks;
        for (size_t block = 0; block < blocks; block++)
            total += here[block] *= output[block];
        float scale = self->scale[position] = 1 / floats_sum(&total);
        for (size_t block = 0; block < blocks; block++)
            here[block] *= scale;
        uint32_t *likely = self->likely + position * states, count = 0;
        for (uint32_t state = 0; state < states; state++) {
            likely[count] = state;
            count += chances[state] > SOFT_NEGLIGIBLE / (float)states;
        }
        self->likely_count[position] = count;
        self->products += (3 * count + 8) * (blocks + 1);
        surprise *= scale;
        if (surprise > 1e200 || position == window->steps) {
            self->loss += portable_log2(surprise);
            surprise = 1;
        }
        if (position == window->steps)
            return;
        const Floats *table = (const Floats *)weights->next + window->input[position] * states * blocks;
        size_t block = 0;
        for (; block + BLOCKS_AT_ONCE <= blocks; block += BLOCKS_AT_ONCE)
            spread(here + blocks + block, table + block, blocks, BLOCKS_AT_ONCE, chances, likely, count);
        for (; block < blocks; block++)
            spread(here + blocks + block, table + block, blocks, 1, chances, likely, count);
    }
}

/* Returns the chance of the later outputs after taking `row`, and gathers its slope. */
__attribute__((always_inline)) static inline float gather(Weights *weights, size_t row, float chance,
                                                          const Floats *later)
{
    size_t blocks = weights->states / SOFT_LANES;
    const Floats *next = (const Floats *)weights->next + row * blocks;
    Floats *slope = (Floats *)weights->next_slope + row * blocks, sum = {0};
    for (size_t block = 0; block < blocks; block++) {
        sum += next[block] * later[block];
        slope[block] += chance * later[block];
    }
    return floats_sum(&sum);
}

__attribute__((always_inline)) static inline void run_backward(Expectation *self, Weights *weights,
                                                               const TraceWindow *window)
{
    size_t states = weights->states;
    for (size_t position = window->steps + 1; position--;) {
        float *here = memset(self->backward + position % 2 * states, 0, states * sizeof *here);
        const Floats *later = (const Floats *)(self->backward + (position + 1) % 2 * states);
        const float *chances = self->forward + position * states;
        size_t label = window->label[position] * states;
        uint32_t sure = NONE;
        for (uint32_t i = 0; i < self->likely_count[position]; i++) {
            uint32_t state = self->likely[position * states + i];
            float ahead =
                position == window->steps
                    ? 1
                    : gather(weights, window->input[position] * states + state, chances[state], later);
            weights->output_uses[label + state] += chances[state] * ahead;
            here[state] = ahead * weights->output[label + state] * self->scale[position];
            sure = chances[state] * ahead > SOFT_CERTAIN ? state : sure;
        }
        if (self->sure_state)
            self->sure_state[window->node[position]] = sure;
    }
}

void expectation_add_plain(Expectation *expectation, Weights *weights, const TraceWindow *window)
{
    run_forward(expectation, weights, window);
    run_backward(expectation, weights, window);
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void add_avx2(Expectation *expectation, Weights *weights,
                                                     const TraceWindow *window)
{
    run_forward(expectation, weights, window);
    run_backward(expectation, weights, window);
}
#endif

void expectation_add(Expectation *expectation, Weights *weights, const TraceWindow *window)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        add_avx2(expectation, weights, window);
        return;
    }
#endif
    expectation_add_plain(expectation, weights, window);
}
