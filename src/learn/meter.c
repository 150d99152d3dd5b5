#include "learn/meter.h"

/* Some tenths of a millisecond. */
enum { WORK_BETWEEN_READINGS = 1 << 16 };

bool meter_settle(Meter *meter)
{
    meter->next_reading = meter->work + WORK_BETWEEN_READINGS;
    meter->stopped |= meter->most_work && meter->work >= meter->most_work;
    if (meter->charges) {
        meter->stopped |= !search_spend(meter->search, meter->evaluations - meter->charged);
        meter->charged = meter->evaluations;
        meter->rationed = true;
        meter->allowance = meter->evaluations + search_allowance(meter->search, INT64_MAX);
    } else {
        search_show_headway(meter->search);
        meter->stopped |=
            search_interrupted(meter->search) || (meter->last_needed && *meter->last_needed < meter->job);
    }
    return !meter->stopped;
}

Search *meter_errand(const Meter *meter, uint64_t evaluations, uint32_t goal_states,
                     uint64_t tolerated_errors)
{
    const SearchLimits *outer = search_limits(meter->search);
    SearchLimits limits = {evaluations, outer->seconds,    outer->cpu_time,  outer->firm_deadline,
                           goal_states, outer->max_states, tolerated_errors, outer->signal};
    if (meter->rationed)
        limits.evaluations = MIN(MAX(meter->allowance - meter->evaluations, 1), evaluations ?: UINT64_MAX);
    if (limits.seconds > 0)
        limits.seconds = MAX(limits.seconds - search_seconds(meter->search), 1e-9);
    return search_new(&limits);
}
