#include "learn/evolve/walks/walk_model.h"

#include "base/portable_log.h"
#include "learn/evolve/constants.h"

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
    model->naming_cost = g_new(int32_t, inputs + 1);
    for (uint32_t symbols = 0; symbols <= inputs; symbols++)
        model->naming_cost[symbols] = (int32_t)log_binomial(inputs, symbols);
    return model;
}

void walk_model_free(WalkModel *model)
{
    g_free(model->log_gamma);
    g_free(model->naming_cost);
    g_free(model);
}

/* Of which symbols a state offers, each further one having the same chance as the last, and of its departures
 * but for what `walk_model_choice` takes off. */
static Bits offer_cost(const WalkModel *model, uint32_t symbols, uint64_t departures)
{
    return (symbols - 1) * model->further_cost + (symbols < model->inputs) * model->last_cost +
           model->naming_cost[symbols] +
           walk_model_rise(model, (uint64_t)symbols * model->prior.symbol, WALK_QUARTERS * departures);
}

Bits walk_model_doubt_of_symbol(const WalkModel *model, const WalkCounts *counts)
{
    return offer_cost(model, counts->symbols + 1, counts->departures) -
           (counts->symbols ? offer_cost(model, counts->symbols, counts->departures) : 0);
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
                    (uint32_t)(offered * model->prior.symbol / MAX(total, 1))};
}

void walk_model_set_prior(WalkModel *model, WalkPrior prior)
{
    model->prior = prior;
    model->last_cost = bits_of(&model->tables, prior.further + 1);
    model->further_cost = model->last_cost - bits_of(&model->tables, prior.further);
    for (uint32_t symbols = 1; symbols < WALK_FEW && symbols <= model->inputs; symbols++) {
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

/* Where no word has gone on, the state is taken to be like one that a single word has left. */
static inline Unseen unseen_at(const WalkModel *model, const WalkCounts *counts)
{
    return model->unseen[CLAMP(counts->symbols, 1, WALK_FEW - 1)][CLAMP(counts->departures, 1, WALK_FEW - 1)];
}

Bits walk_model_ending(const WalkModel *model, const WalkCounts *counts)
{
    uint64_t going =
        MAX(unseen_at(model, counts).strength, (uint64_t)MAX(counts->symbols, 1) * model->prior.symbol);
    uint64_t ends = (uint64_t)WALK_QUARTERS * counts->ends;
    return walk_model_rise(model, going + model->prior.end, ends + counts->passes) -
           walk_model_rise(model, model->prior.end, ends) - walk_model_rise(model, going, counts->passes);
}

Bits walk_model_state(const WalkModel *model, const WalkCounts *counts)
{
    Bits ending = counts->ends || !counts->rejections ? walk_model_ending(model, counts) : 0;
    /* One bit says whether it accepts. Every word ends somewhere, so one alone is little sign of a dead end.
     */
    if (!counts->symbols)
        return BIT + either(model, ending, (Bits)DEAD_END_BITS * BIT << (counts->ends < 2));
    if (!counts->ends && !counts->rejections)
        ending = either(model, ending, 0);
    return BIT + ending + offer_cost(model, counts->symbols, counts->departures) -
           unseen_at(model, counts).saving;
}
