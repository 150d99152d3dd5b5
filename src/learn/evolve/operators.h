#pragma once

#include "learn/evolve/standing.h"
#include "learn/evolve/turn.h"

typedef enum {
    QUOTA_DOUBLES = 1, /* each turn gets as much work as all its earlier ones, to go deeper than they did */
    RUNS_ALONE = 2,    /* one turn to a round, which may use all threads and change the space */
    MUST_FINISH = 4,   /* the search goes on until it has retired */
    DEAR_ON_WORDS =
        8, /* which have many steps to their one label; so its first turn is long, and comes late */
} OperatorTrait;

/* A way to make children. */
typedef struct {
    const char *setting; /* the parameter that switches it off, or NULL */
    bool (*suits)(const Space *space);
    void (*take_turn)(Turn *turn);
    uint32_t traits;
    uint32_t share[STANDINGS]; /* of the work */
} Operator;

enum { OPERATORS = 20 };
extern const Operator operators[OPERATORS];
