#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A SplitMix64 stream, the same on every processor. Any state is a good seed: `Random random = {seed};` */
typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* Uniform in [0, bound), with a bias below bound / 2^64. */
static inline uint64_t random_below64(Random *random, uint64_t bound)
{
    return (uint64_t)(((__uint128_t)random_next(random) * bound) >> 64);
}

static inline uint32_t random_below(Random *random, uint32_t bound)
{
    return (uint32_t)random_below64(random, bound);
}

/* Uniform in [0, 1). */
static inline double random_fraction(Random *random)
{
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

static inline bool random_chance(Random *random, double probability)
{
    return (double)(random_next(random) >> 11) < probability * 0x1p53;
}

/* The seed of an independent stream, named by a text or by a number. */
uint64_t random_seed_from_text(uint64_t seed, const char *text);
uint64_t random_seed_from_number(uint64_t seed, uint64_t number);

void random_shuffle(Random *random, uint32_t *values, size_t count);
