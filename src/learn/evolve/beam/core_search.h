#pragma once

#include "learn/evolve/beam/endings.h"
#include "learn/meter.h"

/* On a thin sample of words the first merges have little evidence, and decide all the rest. This is a search
 * for the most probable set of them: a beam that sweeps the levels again and again, each time with the best
 * that it has not yet tried. */
typedef struct CoreSearch CoreSearch;

/* For a tree that `endings_suit`. `states` is a guess at the target's. The number of threads changes neither
 * the results nor the meter. */
CoreSearch *core_search_new(const SampleTree *tree, uint32_t states, uint32_t threads);
void core_search_free(CoreSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoreSearch, core_search_free)

typedef enum {
    CORE_SOUGHT,
    CORE_AMPLE,     /* it saves far more than luck could; the next has to save more still */
    CORE_EXHAUSTED, /* nothing is left to try, or no room to remember it */
} CoreOutcome;

/* Goes on for about `quota` work, or until the outcome is another than CORE_SOUGHT. Returns the best core of
 * this call, as a partial machine without outputs, for another search to finish. */
Machine *core_search_run(CoreSearch *search, uint64_t quota, CoreOutcome *outcome, Meter *meter);
