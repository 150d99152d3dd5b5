#include "learn/merge/meter.h"

/* Some tenths of a millisecond. */
enum { WORK_BETWEEN_READINGS = 1 << 16 };

bool meter_settle(Meter *meter, uint64_t work)
{
    if (meter->charges ? !search_spend(meter->search, meter->pending) : search_interrupted(meter->search))
        meter->stopped = true;
    meter->pending = 0;
    meter->allowed = meter->charges ? search_allowance(meter->search, UINT32_MAX) : UINT32_MAX;
    meter->next_reading = work + WORK_BETWEEN_READINGS;
    if (meter->stopped)
        meter->allowed = 0;
    return !meter->stopped;
}
