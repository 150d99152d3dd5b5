#include "learn/evolve/output_model.h"

#include "automata/description_length.h"

static void estimate_chances(OutputModel *model, const PrefixTree *tree)
{
    uint32_t groups = tree->inputs->size + 1;
    g_autofree uint64_t *totals = g_new0(uint64_t, groups);
    for (uint32_t label = 0; label < tree->label_count; label++)
        totals[MIN(tree->labels[label].input, groups - 1)] += tree->labels[label].nodes;
    for (uint32_t label = 0; label < tree->label_count; label++) {
        /* One more in the total leaves room for an output that was never seen. */
        uint64_t total = totals[MIN(tree->labels[label].input, groups - 1)] + 1;
        model->chance[label] = MAX(1, tree->labels[label].nodes * CERTAINTY / total);
        model->cost[label] = MAX(1, bits_of_chance(&model->tables, model->chance[label]));
    }
}

/* Belief in a label that leads by `lead` is a mixture: this share is certain, and the rest knows nothing. */
static uint64_t confidence(const OutputModel *model, uint32_t label, uint32_t lead)
{
    uint64_t doubt = chance_of_bits(&model->tables, lead * model->error_cost);
    uint64_t certain = model->chance[label] * (CERTAINTY - doubt) >> CERTAINTY_SHIFT;
    return certain * CERTAINTY / MAX(1, certain + doubt);
}

static Comparison compare_under_noise(const OutputModel *model, uint32_t label, uint32_t lead)
{
    Comparison comparison = {0};
    for (uint32_t other = 1; other < LEADS; other++) {
        uint64_t both = confidence(model, label, lead) * confidence(model, label, other) >> CERTAINTY_SHIFT;
        uint64_t rest = CERTAINTY - both;
        comparison.agreeing[other] =
            -bits_of_chance(&model->tables, both * CERTAINTY / model->chance[label] + rest);
        comparison.differing[other] = -bits_of_chance(&model->tables, rest);
    }
    return comparison;
}

OutputModel *output_model_new(const PrefixTree *tree, double noise)
{
    OutputModel *model = g_new0(OutputModel, 1);
    bit_tables_fill(&model->tables);
    model->noisy = noise > 0;
    model->error_cost = description_of_error(noise, tree->outputs->size);
    model->right_cost = bits_of_chance(&model->tables, CERTAINTY - (uint64_t)(noise * (double)CERTAINTY));
    model->chance = g_new(uint32_t, tree->label_count);
    model->cost = g_new(Bits, tree->label_count);
    model->comparisons = g_new0(Comparison, (size_t)MAX(tree->label_count, 1) * LEADS);
    estimate_chances(model, tree);
    for (uint32_t label = 0; label < tree->label_count; label++) {
        Comparison *row = &model->comparisons[majority_new(label, 0)];
        if (model->noisy)
            for (uint32_t lead = 1; lead < LEADS; lead++)
                row[lead] = compare_under_noise(model, label, lead);
        else
            row[SURE] = (Comparison){.agreeing[SURE] = model->cost[label], .differing[SURE] = IMPOSSIBLE};
    }
    return model;
}

void output_model_free(OutputModel *model)
{
    g_free(model->chance);
    g_free(model->cost);
    g_free(model->comparisons);
    g_free(model);
}
