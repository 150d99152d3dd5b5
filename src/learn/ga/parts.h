#pragma once

#include "base/random.h"
#include "learn/ga/kernel/fitness.h"

/* The exchangeable parts of the genetic algorithm. Each is one file, listed in registry.c, and names that
 * file as its `source` (__FILE__) so that only the runs that use it depend on it. */

/* How an encoding lays a machine out. A locus is what mutation changes and crossover keeps whole. */
typedef struct {
    Shape shape;
    bool bitwise;  /* loci are single bits, else genes */
    uint32_t loci; /* at least 1 */
    /* By locus, where it starts: gene * GENE_BITS + bit. */
    uint32_t *position;
    uint32_t *scratch; /* 4 * states + stride numbers, for any part to use within one call */
} Layout;

typedef struct {
    const char *name, *source;
    bool bitwise; /* a bit string that holds the outputs too */
    Fitness default_fitness;
    /* Changes the machine at one locus. Returns the only gene of a reachable state that it changed. */
    uint32_t (*mutate)(const Layout *layout, Gene *genome, uint32_t locus, Random *random);
    /* Optional: rewrites a new genome into the one that stands for its machine. */
    void (*normalise)(const Layout *layout, Gene *genome);
} Encoding;

typedef struct {
    const char *name, *source;
    /* Fills all of `child`. It is called twice for each pair, with the parents swapped and the same random
     * numbers, which gives the two complementary children. */
    void (*cross)(const Layout *layout, const Gene *mother, const Gene *father, Gene *child, Random *random);
} Crossover;

/* What selection sees of a generation. */
typedef struct {
    const Objective *objective;
    const uint64_t *losses;
    uint32_t size;
    uint32_t tournament_size;
    double rank_pressure;
    uint64_t *scratch; /* `size` numbers */
} Candidates;

typedef struct {
    const char *name, *source;
    /* Draws `count` parents, with replacement. */
    void (*select)(const Candidates *candidates, uint32_t *parents, uint32_t count, Random *random);
} Selection;

/* Uniform in [0, bound), from half of a random number: hot loops get two draws for one. */
static inline uint32_t draw_below(uint32_t bits, uint32_t bound)
{
    return (uint32_t)((uint64_t)bits * bound >> 32);
}
