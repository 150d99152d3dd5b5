#pragma once

/* Every number that steers the training of a soft machine. A batch is measured in known outputs for each
 * transition of the machine. */

enum {
    SOFT_WINDOW = 256,           /* steps: a longer sequence is cut, and its later parts start in any state */
    SOFT_MOST_WEIGHTS = 1 << 23, /* inputs x states x states */
    SOFT_FIRST_UPDATES = 600,    /* with batches of 1, whose noise keeps the machine out of poor optima */
    SOFT_LATER_UPDATES = 40,     /* after each split, with no memory */
    SOFT_SETTLING_UPDATES = 24,  /* after those, with a long one, so that rare outputs count */
    SOFT_LATER_BATCH = 12,
    SOFT_MOST_SPLITS = 8,
    SOFT_IDLE = 30, /* a state is free to become a twin with this many times fewer steps than the mean */
};

static const float SOFT_MEMORY = 0.6F; /* of the earlier counts, in the first updates */
static const float SOFT_LONG_MEMORY = 0.85F;
static const float SOFT_PSEUDOCOUNT = 0.01F; /* for each transition, so that no chance falls to nothing */
static const float SOFT_POOLING = 0.3F;     /* uses, like those of its whole state, that a row may be given */
static const float SOFT_NEGLIGIBLE = 0.05F; /* a state with this share of an even chance is not followed */
static const float SOFT_CROSSING = 0.1F;    /* the chance of passing between states and twins at first */
static const float SOFT_USED = 0.7F;        /* the uses of a transition that is worth hardening */
static const float SOFT_CERTAIN = 0.99F;    /* the chance of a state at which a long sequence may be cut */
static const float SOFT_CAUGHT_ON = 0.6F;   /* of the outputs' entropy: a loss that is worth refining */
static const float SOFT_HEADWAY = 0.9F;     /* of the loss: the second split to leave more is the last */
