#pragma once

#include "base/bits.h"
#include "learn/evolve/ranking.h"

/* The best children so far of one level of a beam. The key is a score, and the item is the parent. */
typedef struct {
    Ranked *entries;
    size_t count, capacity;
    Bits bar; /* what an offer has to beat */
} Offers;

void offers_reset(Offers *offers);

/* Keeps at least the best `width` of those that are not far behind the leader. */
void offers_add(Offers *offers, uint32_t width, Ranked entry);

/* Keeps no more than that, in no particular order. */
void offers_trim(Offers *offers, uint32_t width);
