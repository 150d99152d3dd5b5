#pragma once

#include "automata/machine.h"

/* How far a search has come with the question whether some number of states is enough. */
typedef struct {
    Machine *machine; /* it is, and this is the proof; the receiver frees it */
    bool refuted;     /* it is not */
    uint64_t effort;  /* spent on this turn, in units of about one pair of nodes folded */
} Finding;

static inline bool finding_is_settled(const Finding *finding)
{
    return finding->machine || finding->refuted;
}
