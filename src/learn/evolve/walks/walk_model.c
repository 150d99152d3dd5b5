#include "learn/evolve/walks/walk_model.h"

#include "base/portable_log.h"
#include "learn/evolve/constants.h"

#include <string.h>

enum { LARGEST_TABLE = 1 << 15, SMALLEST_TABLE = 1 << 10, MOST_UNSEEN = 8 };

Bits walk_model_large_log_gamma(uint64_t quarters)
{
    return (Bits)(BIT * portable_log2_gamma((double)quarters / WALK_QUARTERS) + 0.5);
}

static Bits log_binomial(uint32_t all, uint32_t chosen)
{
    return (Bits)(BIT * (portable_log2_gamma(all + 1) - portable_log2_gamma(chosen + 1) -
                         portable_log2_gamma(all - chosen + 1)));
}

WalkModel *walk_model_new(uint32_t inputs, uint64_t visits)
{
    WalkModel *model = g_new0(WalkModel, 1);
    model->inputs = inputs;
    model->log_gamma_size = MIN(SMALLEST_TABLE + WALK_QUARTERS * visits, LARGEST_TABLE);
    model->log_gamma = g_new0(int32_t, model->log_gamma_size);
    for (uint32_t quarters = 1; quarters < model->log_gamma_size; quarters++)
        model->log_gamma[quarters] = (int32_t)walk_model_large_log_gamma(quarters);
    /* One bit says whether the state accepts, and each further symbol has the same chance as the last. */
    model->offer_cost = g_new(int32_t, inputs + 1);
    double further = -portable_log2(FURTHER_SYMBOL_PERCENT / 100.0);
    double last = -portable_log2(1 - FURTHER_SYMBOL_PERCENT / 100.0);
    for (uint32_t symbols = 1; symbols <= inputs; symbols++)
        model->offer_cost[symbols] = (int32_t)(BIT * (1 + (symbols - 1) * further + (symbols < inputs) * last)) +
                                     (int32_t)log_binomial(inputs, symbols);
    model->offer_cost[0] = BIT + DEAD_END_BITS * BIT;
    return model;
}

void walk_model_free(WalkModel *model)
{
    g_free(model->log_gamma);
    g_free(model->offer_cost);
    g_free(model);
}

/* Sums the chance of the visits over the offers that include what was seen. `ways` is by further symbols. */
static int32_t saving(const WalkModel *model, const BitTables *tables, WalkEnding ending, uint32_t symbols,
                      uint32_t visits, const Bits *ways)
{
    /* Room for offers that are far likelier than the one seen. */
    const Bits headroom = (Bits)12 * BIT;
    Bits seen = walk_model_offer(model, ending == ENDING_ACCEPTS, symbols, visits);
    uint64_t total = 0;
    for (int accepts = ending == ENDING_ACCEPTS; accepts <= (ending != ENDING_REJECTS); accepts++)
        for (uint32_t more = 0; more < MOST_UNSEEN && symbols + more <= model->inputs; more++) {
            Bits cost = walk_model_offer(model, accepts, symbols + more, visits) - ways[more];
            total += chance_of_bits(tables, MAX(cost - seen + headroom, 0));
        }
    return (int32_t)(headroom - bits_of_chance(tables, total));
}

void walk_model_set_strengths(WalkModel *model, uint32_t symbol_strength, uint32_t end_strength, bool thorough)
{
    model->symbol_strength = symbol_strength;
    model->end_strength = end_strength;
    memset(model->unseen, 0, sizeof model->unseen);
    BitTables tables;
    bit_tables_fill(&tables);
    for (uint32_t symbols = 0; thorough && symbols < WALK_FEW_VISITS && symbols <= model->inputs; symbols++) {
        Bits ways[MOST_UNSEEN] = {0};
        for (uint32_t more = 1; more < MOST_UNSEEN && symbols + more <= model->inputs; more++)
            ways[more] = log_binomial(model->inputs - symbols, more);
        for (WalkEnding ending = 0; ending < ENDINGS; ending++)
            for (uint32_t visits = MAX(symbols, 1); visits < WALK_FEW_VISITS; visits++)
                if (symbols || ending == ENDING_ACCEPTS)
                    model->unseen[ending][symbols][visits] = saving(model, &tables, ending, symbols, visits, ways);
    }
}
