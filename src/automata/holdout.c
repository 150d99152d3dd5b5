#include "automata/holdout.h"

#include "automata/sample_order.h"
#include "base/error.h"

bool holdout_split(const Sample *sorted, double share, Random *random, Sample **kept, Sample **held,
                   GError **error)
{
    uint32_t groups = 0;
    for (uint32_t sequence = 0; sequence < sorted->sequences; sequence++)
        groups += !sample_repeats_inputs(sorted, sequence);
    if (groups < 2)
        return fail(error, "nothing can be held out, since the sample has only one distinct sequence");
    uint32_t wanted = (uint32_t)(share * groups + 0.5);
    wanted = CLAMP(wanted, 1, groups - 1);

    g_autofree uint32_t *keep = g_new(uint32_t, sorted->sequences);
    g_autofree uint32_t *hold = g_new(uint32_t, sorted->sequences);
    uint32_t keep_count = 0, hold_count = 0;
    bool holding = false;
    for (uint32_t sequence = 0; sequence < sorted->sequences; sequence++) {
        if (!sample_repeats_inputs(sorted, sequence)) {
            holding = random_below(random, groups--) < wanted;
            wanted -= holding;
        }
        if (holding)
            hold[hold_count++] = sequence;
        else
            keep[keep_count++] = sequence;
    }
    *kept = sample_select(sorted, keep, keep_count);
    *held = sample_select(sorted, hold, hold_count);
    return true;
}
