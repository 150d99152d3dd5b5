#pragma once

#include "learn/evolve/beam/core_search.h"
#include "learn/evolve/walks/walk_fold.h"
#include "learn/merge/fold.h"
#include "learn/method.h"

/* The sample in the forms that the operators need. Only a turn that runs alone may change it. */
typedef struct {
    const Task *task;
    const SampleTree *tree;
    uint32_t most_explaining_states;
    bool remerges, regrows, homes, habits; /* which parts are switched on, and suit the sample */
    bool designed;                         /* the smallest machine so far has habits */
    uint64_t tolerated_errors;
    CoreSearch *cores;      /* NULL unless one is under way */
    Walks *walks;           /* NULL unless the accepted words have turned out to be walks */
    Fold *rpni, *edsm;      /* as far as they have come */
    uint32_t merged_states; /* at most what plain merging came to; no answer has more */
    uint32_t lower_bound;   /* on the states of a consistent machine */
} Space;
