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

static bool split(const Sample *sorted, bool alone, double share, Random *random, Sample **kept,
                  Sample **held, GError **error)
{
    uint32_t groups = count_groups(sorted, alone);
    if (groups < 2)
        return fail(error, "nothing can be held out, since the sample has only one distinct sequence");
    uint32_t wanted = (uint32_t)(share * groups + 0.5);
    wanted = CLAMP(wanted, 1, groups - 1);
    g_autofree uint32_t *is_held = g_new(uint32_t, groups);
    for (uint32_t group = 0; group < groups; group++)
        wanted -= is_held[group] = random_below(random, groups - group) < wanted;
    hold_part(sorted, alone, is_held, true, kept, held);
    return true;
}

bool holdout_split(const Sample *sorted, double share, Random *random, Sample **kept, Sample **held,
                   GError **error)
{
    return split(sorted, false, share, random, kept, held, error);
}

bool holdout_split_log(const Sample *sorted, double share, Random *random, Sample **kept, Sample **held,
                       GError **error)
{
    return split(sorted, true, share, random, kept, held, error);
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

/* The sequence with most of the steps, not counting repeats; NONE if there is none. */
static uint32_t dominant_sequence(const Sample *sorted)
{
    uint32_t longest = 0, steps = 0;
    for (uint32_t sequence = 0; sequence < sorted->sequences; sequence++) {
        steps += sample_repeats_inputs(sorted, sequence) ? 0 : sample_length(sorted, sequence);
        longest = sample_length(sorted, sequence) > sample_length(sorted, longest) ? sequence : longest;
    }
    if (steps < 2)
        return NONE;
    uint32_t others = steps - sample_length(sorted, longest);
    bool dominates = sorted->kind == KIND_DFA ? !others && sample_is_positive(sorted) : others < steps / 4.0;
    return dominates ? longest : NONE;
}

uint32_t holdout_cut(const Sample *sorted, double share, Sample **kept, Sample **held)
{
    uint32_t longest = dominant_sequence(sorted);
    if (longest == NONE)
        return 0;
    uint32_t length = sample_length(sorted, longest), wanted = (uint32_t)(share * length + 0.5);
    uint32_t cut = length - CLAMP(wanted, 1, length - 1);
    *held = sample_select(sorted, &longest, 1);
    for (uint32_t position = 0; position <= cut; position++)
        *sample_output_at(*held, 0, position) = NONE;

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
    return length - cut;
}
