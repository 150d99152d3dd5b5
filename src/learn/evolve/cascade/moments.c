#include "learn/evolve/cascade/moments.h"

#include "base/portable_log.h"

bool moments_suits(const SampleTree *tree)
{
    return tree->inputs > 2 && tree->inputs <= MOST_RULED_INPUTS && !tree->model->noisy &&
           tree->prefixes->label_count <= MOST_RULED_LABELS && tree->prefixes->kind != KIND_DFA;
}

static void add_moment(const MomentSets *moments, uint64_t *sets, uint32_t set, uint32_t moment)
{
    sets[set * moments->limbs + moment / 64] |= UINT64_C(1) << moment % 64;
}

/* Returns the next free moment. */
static uint32_t lay_out(MomentSets *moments, const Sample *sample, uint32_t sequence, bool *seen,
                        uint32_t moment, uint32_t size)
{
    const PrefixTree *prefixes = moments->tree->prefixes;
    bool mealy = moments->tree->mealy;
    uint32_t first = sample->start[sequence], end = sample->start[sequence + 1], last = 0;
    for (uint32_t step = first; step < end; step++)
        last = prefix_tree_child(prefixes, last, sample->input[step]);
    if (seen[last] || (mealy && first == end))
        return moment;
    for (uint32_t step = first, node = 0; step < end + !mealy && moment < size; step++, moment++) {
        uint32_t labelled = node;
        if (step < end) {
            add_moment(moments, moments->inputs, sample->input[step], moment);
            node = prefix_tree_child(prefixes, node, sample->input[step]);
        }
        labelled = mealy ? node : labelled;
        if (!seen[labelled] && prefixes->label[labelled] != NONE)
            add_moment(moments, moments->labels, prefixes->label[labelled], moment);
        seen[labelled] = true;
    }
    add_moment(moments, moments->ends, 0, moment - 1);
    return moment;
}

MomentSets *moments_new(const SampleTree *tree, const Sample *sample, const uint32_t *order)
{
    uint32_t size = MIN(sample->steps + (tree->mealy ? 0 : sample->sequences), MOST_MOMENTS);
    uint32_t labels = tree->prefixes->label_count;
    size_t limbs = size / 256 * 4 + 4;
    MomentSets *moments = g_new(MomentSets, 1);
    *moments = (MomentSets){tree,
                            limbs,
                            g_new0(uint64_t, limbs),
                            g_new0(uint64_t, limbs * tree->inputs),
                            g_new0(uint64_t, limbs * labels),
                            g_new0(Bits, size + 1)};
    g_autofree bool *seen = g_new0(bool, tree->prefixes->nodes);
    for (uint32_t i = 0, moment = 0; i < sample->sequences && moment < size; i++)
        moment = lay_out(moments, sample, order[i], seen, moment, size);
    for (uint32_t count = 2; count <= size; count++)
        moments->n_log_n[count] = (Bits)(portable_log2(count) * count * BIT);
    return moments;
}

void moments_free(MomentSets *moments)
{
    if (!moments)
        return;
    g_free(moments->ends);
    g_free(moments->inputs);
    g_free(moments->labels);
    g_free(moments->n_log_n);
    g_free(moments);
}

static inline uint32_t count_plain(size_t limbs, const uint64_t *a, const uint64_t *b)
{
    uint32_t count = 0;
    for (size_t limb = 0; limb < limbs; limb += 4)
        for (size_t i = limb; i < limb + 4; i++)
            count += __builtin_popcountll(a[i] & b[i]);
    return count;
}

#ifdef __x86_64__
__attribute__((target("popcnt"))) static uint32_t count_popcnt(size_t limbs, const uint64_t *a,
                                                               const uint64_t *b)
{
    return count_plain(limbs, a, b);
}
#endif

uint32_t moments_count(size_t limbs, const uint64_t *a, const uint64_t *b)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("popcnt"))
        return count_popcnt(limbs, a, b);
#endif
    return count_plain(limbs, a, b);
}
