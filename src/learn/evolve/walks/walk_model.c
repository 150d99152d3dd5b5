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
    bit_tables_fill(&model->tables);
    model->log_gamma_size = MIN(SMALLEST_TABLE + WALK_QUARTERS * visits, LARGEST_TABLE);
    model->log_gamma = g_new0(int32_t, model->log_gamma_size);
    for (uint32_t quarters = 1; quarters < model->log_gamma_size; quarters++)
        model->log_gamma[quarters] = (int32_t)walk_model_large_log_gamma(quarters);
    /* Each further symbol has the same chance as the last. */
    model->offer_cost = g_new(int32_t, inputs + 1);
    double further = -portable_log2(FURTHER_SYMBOL_PERCENT / 100.0);
    double last = -portable_log2(1 - FURTHER_SYMBOL_PERCENT / 100.0);
    for (uint32_t symbols = 1; symbols <= inputs; symbols++)
        model->offer_cost[symbols] = (int32_t)(BIT * ((symbols - 1) * further + (symbols < inputs) * last)) +
                                     (int32_t)log_binomial(inputs, symbols);
    model->offer_cost[0] = DEAD_END_BITS * BIT;
    return model;
}

void walk_model_free(WalkModel *model)
{
    g_free(model->log_gamma);
    g_free(model->offer_cost);
    g_free(model);
}

static Bits offer_cost(const WalkModel *model, uint32_t symbols, uint64_t departures)
{
    return model->offer_cost[symbols] +
           walk_model_rise(model, (uint64_t)symbols * model->symbol_strength, WALK_QUARTERS * departures);
}

/* Sums the chance of the departures over the offers that include what was seen. `ways` is by further symbols.
 */
static Unseen weigh_unseen(const WalkModel *model, uint32_t symbols, uint32_t departures, const Bits *ways)
{
    /* Room for offers that are far likelier than the one seen. */
    const Bits headroom = (Bits)12 * BIT;
    Bits seen = offer_cost(model, symbols, departures);
    uint64_t total = 0, offered = 0;
    for (uint32_t more = 0; more < MOST_UNSEEN && symbols + more <= model->inputs; more++) {
        Bits cost = offer_cost(model, symbols + more, departures) - ways[more];
        uint64_t chance = chance_of_bits(&model->tables, MAX(cost - seen + headroom, 0));
        total += chance;
        offered += chance * (symbols + more);
    }
    return (Unseen){(int32_t)(headroom - bits_of_chance(&model->tables, total)),
                    (uint32_t)(offered * model->symbol_strength / MAX(total, 1))};
}

void walk_model_set_strengths(WalkModel *model, uint32_t symbol_strength, uint32_t end_strength,
                              bool thorough)
{
    model->symbol_strength = symbol_strength;
    model->end_strength = end_strength;
    memset(model->unseen, 0, sizeof model->unseen);
    for (uint32_t symbols = 1; thorough && symbols < WALK_FEW && symbols <= model->inputs; symbols++) {
        Bits ways[MOST_UNSEEN] = {0};
        for (uint32_t more = 1; more < MOST_UNSEEN && symbols + more <= model->inputs; more++)
            ways[more] = log_binomial(model->inputs - symbols, more);
        for (uint32_t departures = symbols; departures < WALK_FEW; departures++)
            model->unseen[symbols][departures] = weigh_unseen(model, symbols, departures, ways);
    }
}

/* Of one thing or another. */
static Bits either(const WalkModel *model, Bits first, Bits second)
{
    uint64_t chance = CERTAINTY + chance_of_bits(&model->tables, ABS(first - second));
    return MIN(first, second) + bits_of_chance(&model->tables, chance);
}

Bits walk_model_state(const WalkModel *model, const WalkCounts *counts)
{
    /* Where no word has gone on, the state is taken to be like one that a single word has left. */
    Unseen unseen =
        model->unseen[CLAMP(counts->symbols, 1, WALK_FEW - 1)][CLAMP(counts->departures, 1, WALK_FEW - 1)];
    uint64_t going = MAX(unseen.strength, (uint64_t)MAX(counts->symbols, 1) * model->symbol_strength);
    uint64_t ends = (uint64_t)WALK_QUARTERS * counts->ends;
    Bits ending = 0;
    if (ends || !counts->rejections)
        ending = walk_model_rise(model, going + model->end_strength, ends + counts->passes) -
                 walk_model_rise(model, model->end_strength, ends) -
                 walk_model_rise(model, going, counts->passes);
    /* One bit says whether it accepts. Every word ends somewhere, so one alone is little sign of a dead end.
     */
    if (!counts->symbols)
        return BIT + either(model, ending, (Bits)model->offer_cost[0] << (counts->ends < 2));
    if (!ends && !counts->rejections)
        ending = either(model, ending, 0);
    return BIT + ending + offer_cost(model, counts->symbols, counts->departures) - unseen.saving;
}
