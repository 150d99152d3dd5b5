#include "learn/evolve/cascade/decision_tree.h"

#include <string.h>

typedef struct {
    const MomentSets *moments;
    const uint64_t *holds;
    uint32_t flags;
    GArray *leaves;
    uint64_t work;
    uint64_t *within, *labelled;              /* scratch */
    uint32_t size, labels[MOST_RULED_LABELS]; /* that answer the question */
    Bits costs[MOST_RULED_LABELS];
} Growth;

static void intersect(size_t limbs, const uint64_t *a, const uint64_t *b, uint64_t *both)
{
    for (size_t limb = 0; limb < limbs; limb++)
        both[limb] = a[limb] & b[limb];
}

void leaf_moments(const Leaf *leaf, size_t limbs, const uint64_t *holds, uint64_t *within)
{
    memcpy(within, holds, limbs * sizeof *within);
    for (uint32_t flag = 0; flag < MOST_FLAGS; flag++)
        if (leaf->tested >> flag & 1)
            intersect(limbs, within, holds + guard_on(flag, leaf->values >> flag & 1) * limbs, within);
}

static Bits cost_of(const Growth *growth, const uint32_t *counts)
{
    return leaf_cost(growth->moments, counts, growth->costs, growth->size, (Bits)MIXED_WEIGHT * BIT);
}

/* The flag that splits a leaf best, or NONE. Fills in the counts where it is clear and set. */
static uint32_t choose_test(Growth *growth, const Leaf *leaf, const uint32_t *counts,
                            uint32_t sides[2][MOST_RULED_LABELS])
{
    size_t limbs = growth->moments->limbs, bytes = growth->size * sizeof *counts;
    uint32_t set[MOST_FLAGS][MOST_RULED_LABELS], clear[MOST_RULED_LABELS] = {0}, chosen = NONE;
    leaf_moments(leaf, limbs, growth->holds, growth->within);
    for (uint32_t i = 0; i < growth->size; i++) {
        if (counts[i])
            intersect(limbs, growth->within, growth->moments->labels + growth->labels[i] * limbs,
                      growth->labelled);
        for (uint32_t flag = 0; flag < growth->flags; flag++) {
            bool open = counts[i] && !(leaf->tested >> flag & 1);
            set[flag][i] =
                open ? moments_count(limbs, growth->labelled, growth->holds + guard_on(flag, true) * limbs)
                     : 0;
            growth->work += open ? limbs / 3 + 4 : 1;
        }
    }
    Bits best = INT64_MAX;
    for (uint32_t flag = 0; flag < growth->flags; flag++) {
        for (uint32_t i = 0; i < growth->size; i++)
            clear[i] = counts[i] - set[flag][i];
        Bits cost = cost_of(growth, clear) + cost_of(growth, set[flag]);
        if (cost >= best || !memcmp(clear, counts, bytes) || !memcmp(set[flag], counts, bytes))
            continue;
        best = cost;
        chosen = flag;
        memcpy(sides[false], clear, bytes);
        memcpy(sides[true], set[flag], bytes);
    }
    return chosen;
}

static Bits grow(Growth *growth, Leaf leaf, const uint32_t *counts)
{
    uint32_t most = 0, first_leaf = growth->leaves->len, sides[2][MOST_RULED_LABELS] = {0};
    for (uint32_t i = 0; i < growth->size; i++) {
        leaf.mixed |= most && counts[i];
        leaf.label = counts[i] > most ? growth->labels[i] : leaf.label;
        most = MAX(most, counts[i]);
    }
    uint32_t flag = leaf.mixed ? choose_test(growth, &leaf, counts, sides) : NONE;
    Bits whole = cost_of(growth, counts), split = flag == NONE ? whole : (Bits)TEST_BITS * BIT;
    for (uint32_t value = 0; value < 2 && flag != NONE && split < whole; value++)
        split += grow(growth, (Leaf){leaf.question, leaf.tested | 1U << flag, leaf.values | value << flag},
                      sides[value]);
    if (split < whole)
        return split;
    g_array_set_size(growth->leaves, first_leaf);
    if (most)
        g_array_append_val(growth->leaves, leaf);
    return whole;
}

Bits decision_trees_grow(const MomentSets *moments, const uint64_t *holds, uint32_t flags, Bits bar,
                         GArray *leaves, uint64_t *work)
{
    const SampleTree *tree = moments->tree;
    size_t limbs = moments->limbs;
    g_autofree uint64_t *scratch = g_new(uint64_t, 2 * limbs);
    Growth growth = {moments, holds, flags, g_array_set_size(leaves, 0), 0, scratch, scratch + limbs};
    Bits cost = 0;
    for (uint32_t question = 0; question < (tree->mealy ? tree->inputs : 1) && cost <= bar; question++) {
        uint32_t counts[MOST_RULED_LABELS] = {0};
        growth.size = 0;
        for (uint32_t label = 0; label < tree->prefixes->label_count; label++) {
            if (tree->mealy && tree->prefixes->labels[label].input != question)
                continue;
            counts[growth.size] = moments_count(limbs, holds, moments->labels + label * limbs);
            growth.labels[growth.size] = label;
            growth.costs[growth.size++] = tree->model->cost[label];
        }
        growth.work += tree->prefixes->label_count + growth.size * limbs / 3;
        cost += grow(&growth, (Leaf){question}, counts);
    }
    *work += growth.work;
    return cost;
}
