#include "automata/holdout.h"

#include "automata/sample_order.h"
#include "base/error.h"

/* A group is the sequences with the same inputs, unless each stands `alone`. */
static bool opens_group(const Sample *sorted, uint32_t sequence, bool alone)
{
    return alone || !sample_repeats_inputs(sorted, sequence);
}

static uint32_t count_groups(const Sample *sorted, bool alone)
{
    uint32_t groups = 0;
    for (uint32_t sequence = 0; sequence < sorted->sequences; sequence++)
        groups += opens_group(sorted, sequence, alone);
    return groups;
}

/* `part` is by group. */
static void hold_part(const Sample *sorted, bool alone, const uint32_t *part, uint32_t held_part,
                      Sample **kept, Sample **held)
{
    g_autofree uint32_t *keep = g_new(uint32_t, sorted->sequences);
    g_autofree uint32_t *hold = g_new(uint32_t, sorted->sequences);
    uint32_t keep_count = 0, hold_count = 0;
    for (uint32_t sequence = 0; sequence < sorted->sequences; sequence++) {
        part += sequence && opens_group(sorted, sequence, alone);
        if (*part == held_part)
            hold[hold_count++] = sequence;
        else
            keep[keep_count++] = sequence;
    }
    *kept = sample_select(sorted, keep, keep_count);
    *held = sample_select(sorted, hold, hold_count);
}

/* Takes groups in random order, whenever that comes nearer to the share. To make up for a common sequence
 * that does not fit, it takes at most twice their share of the groups. */
static void choose_groups(const uint32_t *weight, uint32_t groups, double share, Random *random,
                          uint32_t *is_held)
{
    g_autofree uint32_t *order = g_new(uint32_t, groups);
    double missing = 0;
    for (uint32_t group = 0; group < groups; group++)
        missing += share * weight[order[group] = group];
    random_shuffle(random, order, groups);
    uint32_t taken = 0, most = (uint32_t)MIN(2 * share * groups + 1, groups - 1), lightest = order[0];
    for (const uint32_t *group = order; group < order + groups; group++) {
        taken += is_held[*group] = taken < most && weight[*group] <= 2 * missing;
        missing -= is_held[*group] * weight[*group];
        lightest = weight[*group] < weight[lightest] ? *group : lightest;
    }
    is_held[lightest] |= !taken;
}

bool holdout_split(const Sample *sorted, HoldoutRepeats repeats, double share, Random *random, Sample **kept,
                   Sample **held, GError **error)
{
    bool alone = repeats == REPEATS_STAND_ALONE;
    uint32_t groups = count_groups(sorted, alone);
    if (groups < 2)
        return fail(error, "nothing can be held out, since the sample has only one distinct sequence");
    g_autofree uint32_t *weight = g_new0(uint32_t, groups), *is_held = g_new(uint32_t, groups);
    for (uint32_t sequence = 0, group = 0; sequence < sorted->sequences; sequence++) {
        group += sequence && opens_group(sorted, sequence, alone);
        weight[group] = repeats == REPEATS_COUNT_ONCE ? 1 : weight[group] + 1;
    }
    choose_groups(weight, groups, share, random, is_held);
    hold_part(sorted, alone, is_held, true, kept, held);
    return true;
}

bool holdout_fold(const Sample *sorted, uint32_t folds, uint32_t fold, Random *random, Sample **kept,
                  Sample **held, GError **error)
{
    uint32_t groups = count_groups(sorted, false);
    if (groups < folds)
        return fail(error, "%u folds need as many distinct sequences, but the sample has %u", folds, groups);
    g_autofree uint32_t *part = g_new(uint32_t, groups);
    for (uint32_t group = 0; group < groups; group++)
        part[group] = group % folds;
    random_shuffle(random, part, groups);
    hold_part(sorted, false, part, fold, kept, held);
    return true;
}

/* Not counting repeated sequences. */
static uint32_t steps_after(const Sample *sorted, uint32_t position)
{
    uint32_t steps = 0;
    for (uint32_t sequence = 0; sequence < sorted->sequences; sequence++)
        if (sample_length(sorted, sequence) > position && !sample_repeats_inputs(sorted, sequence))
            steps += sample_length(sorted, sequence) - position;
    return steps;
}

/* How many steps of each sequence to keep; 0 if whole sequences can make up the share. */
static uint32_t choose_cut(const Sample *sorted, double share)
{
    enum { LONG_TRACE = 50 };
    uint32_t steps = steps_after(sorted, 0), longest = 0;
    for (uint32_t sequence = 0; sequence < sorted->sequences; sequence++)
        longest = MAX(longest, sample_length(sorted, sequence));
    double most = longest < LONG_TRACE ? 0.75 : MIN(0.75, 1.5 * share);
    if (longest < 2 ||
        (sorted->kind == KIND_DFA ? longest < steps || !sample_is_positive(sorted) : longest <= most * steps))
        return 0;
    uint32_t low = 1, high = longest - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (steps_after(sorted, middle) > share * steps + 0.5)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t holdout_cut(const Sample *sorted, double share, Sample **kept, Sample **held)
{
    uint32_t cut = choose_cut(sorted, share), count = 0;
    if (!cut)
        return 0;
    g_autofree uint32_t *longer = g_new(uint32_t, sorted->sequences);
    for (uint32_t sequence = 0; sequence < sorted->sequences; sequence++)
        if (sample_length(sorted, sequence) > cut && !sample_repeats_inputs(sorted, sequence))
            longer[count++] = sequence;
    *held = sample_select(sorted, longer, count);
    for (uint32_t sequence = 0; sequence < count; sequence++)
        for (uint32_t position = 0; position <= cut; position++)
            *sample_output_at(*held, sequence, position) = NONE;

    g_autofree uint32_t *all = g_new(uint32_t, sorted->sequences);
    for (uint32_t sequence = 0; sequence < sorted->sequences; sequence++)
        all[sequence] = sequence;
    g_autoptr(Sample) shortened = sample_select(sorted, all, sorted->sequences);
    shortened->steps = 0;
    for (uint32_t sequence = 0; sequence < sorted->sequences; sequence++) {
        uint32_t first = sorted->start[sequence], steps = sample_length(sorted, sequence);
        for (uint32_t step = first; step < first + MIN(steps, cut); step++, shortened->steps++) {
            shortened->input[shortened->steps] = sorted->input[step];
            shortened->output[shortened->steps] = sorted->output[step];
            if (sorted->step_line)
                shortened->step_line[shortened->steps] = sorted->step_line[step];
        }
        shortened->start[sequence + 1] = shortened->steps;
        if (sorted->kind == KIND_DFA)
            *sample_output_at(shortened, sequence, MIN(steps, cut)) = ACCEPT;
    }
    g_autofree uint32_t *order = sample_order(shortened);
    *kept = sample_select(shortened, order, shortened->sequences);
    return steps_after(sorted, cut);
}
