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
        meter->stopped |=
            search_interrupted(meter->search) || (meter->last_needed && *meter->last_needed < meter->job);
    }
    return !meter->stopped;
}
