#pragma once

#include "base/bits.h"
#include "learn/merge/prefix_tree.h"

/* What the outputs are worth as evidence. A label is as likely as it is frequent in the prefix tree (for a
 * Mealy machine, among the answers to its input), so agreeing on a sink's output counts for little. */

/* What is known of an output: its label, and by how many votes that leads. 0 when nothing is. Without noise
 * the lead is always SURE. */
typedef uint32_t Majority;
enum { LEADS = 4, SURE = LEADS - 1 };

static inline Majority majority_new(uint32_t label, uint64_t lead)
{
    return label * LEADS + MIN(lead, SURE);
}

/* The evidence that two slots are one, by the other slot's lead. */
typedef struct {
    int32_t agreeing[LEADS], differing[LEADS];
} Comparison;

enum { IMPOSSIBLE = INT32_MIN };

typedef struct {
    BitTables tables;
    bool noisy;
    Bits error_cost;         /* how much less likely one wrong output makes the sample */
    Bits right_cost;         /* of any output, for not being wrong */
    uint32_t *chance;        /* by label, out of CERTAINTY */
    Bits *cost;              /* by label */
    Comparison *comparisons; /* by majority */
} OutputModel;

OutputModel *output_model_new(const PrefixTree *tree, double noise);
void output_model_free(OutputModel *model);
