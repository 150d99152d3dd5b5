#pragma once

#include "base/bits.h"

#include <glib.h>
#include <stdbool.h>

/* The cost of accepted words as random walks of a DFA. Each state offers some of the symbols, and the end if
 * it accepts. Their chances have a Dirichlet prior, and are integrated out. */

enum { WALK_FEW = 64, WALK_QUARTERS = 4 };

/* What the words have done at a state. */
typedef struct {
    uint32_t symbols, departures; /* how many different ones they left by, and how often */
    uint32_t ends;
    uint32_t passes; /* in quarters: the chances to end here that they did not take */
    uint32_t rejections;
} WalkCounts;

/* What follows from a state's symbols and departures, since it may offer more symbols than it has shown. */
typedef struct {
    int32_t saving;
    uint32_t strength; /* that is expected of all its symbols together */
} Unseen;

typedef struct {
    uint32_t further;     /* the odds that a state offers one more symbol */
    uint32_t symbol, end; /* Dirichlet strengths, in quarters; large where choices are even */
} WalkPrior;

typedef struct {
    uint32_t inputs;
    WalkPrior prior;
    Bits further_cost, last_cost;
    BitTables tables;
    int32_t *log_gamma; /* by quarters */
    uint32_t log_gamma_size;
    int32_t *naming_cost; /* by the number of symbols offered: of saying which */
    Unseen unseen[WALK_FEW][WALK_FEW];
} WalkModel;

WalkModel *walk_model_new(uint32_t inputs, uint64_t visits);
void walk_model_free(WalkModel *model);

/* Must come before any cost is asked for. */
void walk_model_set_prior(WalkModel *model, WalkPrior prior);

Bits walk_model_large_log_gamma(uint64_t quarters);

/* The log of `strength` (`strength` + 1) ..., with `count` factors. Both are in quarters. */
static inline Bits walk_model_rise(const WalkModel *model, uint64_t strength, uint64_t count)
{
    if (strength + count < model->log_gamma_size)
        return model->log_gamma[strength + count] - model->log_gamma[strength];
    return walk_model_large_log_gamma(strength + count) - walk_model_large_log_gamma(strength);
}

/* A state costs `walk_model_state`, less this for each of its symbols. */
static inline Bits walk_model_choice(const WalkModel *model, uint64_t count)
{
    return walk_model_rise(model, model->prior.symbol, WALK_QUARTERS * count);
}

/* The odds, in bits, against a state's offering a certain symbol that no word has left it by. */
Bits walk_model_doubt_of_symbol(const WalkModel *model, const WalkCounts *counts);

/* Of where words ended at a state and where they did not, if it accepts. */
Bits walk_model_ending(const WalkModel *model, const WalkCounts *counts);

/* The rejections count only as a sign that the state does not accept. */
Bits walk_model_state(const WalkModel *model, const WalkCounts *counts);
