#pragma once

#include "learn/evolve/turn.h"

/* What the fittest machine has achieved so far, which decides where work is likely to pay. */
typedef enum {
    STANDING_TRACES, /* nothing explains a sample with two inputs and outputs all along */
    STANDING_WIDE,   /* nor one with more than two inputs, or noisy outputs all along */
    STANDING_LONG,   /* nor one whose sequences are few and long */
    STANDING_WORDS,  /* nor a DFA's labels */
    STANDING_EXPLAINED,
    STANDING_WALKS, /* the words are best described as walks */
    STANDINGS,
} Standing;

typedef enum {
    QUOTA_DOUBLES = 1, /* each turn gets as much work as all its earlier ones, to go deeper than they did */
    RUNS_ALONE = 2,    /* one turn to a round, which may use all threads and change the space */
    MUST_FINISH = 4,   /* the search goes on until it has retired */
} OperatorTrait;

/* A way to make children. */
typedef struct {
    const char *setting; /* the parameter that switches it off, or NULL */
    bool (*suits)(const Space *space);
    void (*take_turn)(Turn *turn);
    uint32_t traits;
    uint32_t share[STANDINGS]; /* of the work */
} Operator;

enum { OPERATORS = 18 };
extern const Operator operators[OPERATORS];
