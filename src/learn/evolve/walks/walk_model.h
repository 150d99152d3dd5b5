#pragma once

#include "base/bits.h"

#include <glib.h>
#include <stdbool.h>

/* The cost of accepted words as random walks of a DFA. Each state offers some of the symbols, and the end if
 * it accepts. Their chances have a Dirichlet prior, and are integrated out. */

enum { WALK_FEW_VISITS = 64, WALK_QUARTERS = 4 };

typedef enum { ENDING_UNKNOWN, ENDING_ACCEPTS, ENDING_REJECTS, ENDINGS } WalkEnding;

typedef struct {
    uint32_t inputs;
    uint32_t symbol_strength, end_strength; /* of the prior, in quarters; large where choices are even */
    int32_t *log_gamma;                     /* by quarters */
    uint32_t log_gamma_size;
    int32_t *offer_cost; /* by the number of symbols offered: of saying which */
    /* By ending, symbols seen and visits: what is saved because a state may offer more than it has shown. */
    int32_t unseen[ENDINGS][WALK_FEW_VISITS][WALK_FEW_VISITS];
} WalkModel;

WalkModel *walk_model_new(uint32_t inputs, uint64_t visits);
void walk_model_free(WalkModel *model);

/* Sets the prior. Without `thorough`, it is quick but forgets about symbols not yet seen. */
void walk_model_set_strengths(WalkModel *model, uint32_t symbol_strength, uint32_t end_strength, bool thorough);

Bits walk_model_large_log_gamma(uint64_t quarters);

static inline Bits walk_model_log_gamma(const WalkModel *model, uint64_t quarters)
{
    return quarters < model->log_gamma_size ? model->log_gamma[quarters] : walk_model_large_log_gamma(quarters);
}

/* A state costs `walk_model_state`, less `walk_model_choice` for each symbol and for the end. */
static inline Bits walk_model_choice(const WalkModel *model, uint64_t strength, uint64_t count)
{
    return walk_model_log_gamma(model, strength + WALK_QUARTERS * count) - model->log_gamma[strength];
}

static inline Bits walk_model_offer(const WalkModel *model, bool accepts, uint32_t symbols, uint64_t visits)
{
    uint64_t strength = (uint64_t)symbols * model->symbol_strength + (accepts ? model->end_strength : 0);
    return model->offer_cost[symbols] + walk_model_log_gamma(model, strength + WALK_QUARTERS * visits) -
           walk_model_log_gamma(model, strength);
}

static inline Bits walk_model_state(const WalkModel *model, WalkEnding ending, uint32_t symbols, uint64_t visits)
{
    return walk_model_offer(model, ending == ENDING_ACCEPTS, symbols, visits) -
           model->unseen[ending][MIN(symbols, WALK_FEW_VISITS - 1)][MIN(visits, WALK_FEW_VISITS - 1)];
}
