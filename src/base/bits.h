#pragma once

#include "base/random.h"

/* Costs and evidence are logarithms in fixed point, so that every processor decides alike. */
typedef int64_t Bits;

enum { BIT = 256, CERTAINTY_SHIFT = 30 };

/* A probability of 1. */
#define CERTAINTY ((uint64_t)1 << CERTAINTY_SHIFT)

/* `fixed_log2` and its inverse, as tables for the inner loops. */
typedef struct {
    uint16_t logarithm[BIT]; /* of 1 + i / BIT */
    uint32_t chance[BIT];    /* 2^(-i / BIT), out of CERTAINTY */
} BitTables;

void bit_tables_fill(BitTables *tables);

/* log2(value), for a value above 0. */
static inline Bits bits_of(const BitTables *tables, uint64_t value)
{
    int zeros = __builtin_clzll(value);
    return (Bits)(63 - zeros) * BIT + tables->logarithm[(value << zeros >> 55) % BIT];
}

/* -log2 of a probability. What rounds to impossible costs CERTAINTY_SHIFT bits. */
static inline Bits bits_of_chance(const BitTables *tables, uint64_t chance)
{
    return (Bits)CERTAINTY_SHIFT * BIT - bits_of(tables, chance ? chance : 1);
}

/* 2^-cost, for a cost of 0 or more. */
static inline uint64_t chance_of_bits(const BitTables *tables, Bits cost)
{
    return cost > (Bits)CERTAINTY_SHIFT * BIT ? 0 : tables->chance[cost % BIT] >> (cost / BIT);
}

/* The most that a move may lose under Metropolis's rule: b or more with a chance of 2^(-b / heat). */
static inline Bits bits_of_slack(const BitTables *tables, Bits heat, Random *random)
{
    return heat * bits_of_chance(tables, random_below64(random, CERTAINTY)) / BIT;
}
