#include "learn/evolve/beam/offers.h"

#include "learn/evolve/constants.h"

#include <glib.h>

void offers_reset(Offers *offers)
{
    offers->count = 0;
    offers->bar = INT64_MIN / 2;
}

void offers_add(Offers *offers, uint32_t width, Ranked entry)
{
    if (entry.key <= offers->bar)
        return;
    if (offers->count == offers->capacity) {
        offers->capacity = 2 * offers->capacity + 16;
        offers->entries = g_renew(Ranked, offers->entries, offers->capacity);
    }
    offers->bar = MAX(offers->bar, entry.key - (Bits)BEHIND_BITS * BIT);
    offers->entries[offers->count++] = entry;
    if (offers->count >= 2 * (size_t)width)
        offers_trim(offers, width);
}

void offers_trim(Offers *offers, uint32_t width)
{
    if (offers->count <= width)
        return;
    offers->count = ranking_select(offers->entries, offers->count, width);
    offers->bar = MAX(offers->bar, offers->entries[width - 1].key);
}
