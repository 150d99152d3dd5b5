#pragma once

#include "automata/machine.h"

/* How far a search has come with the question whether some number of states is enough. */
typedef struct {
    Machine *machine; /* it is, and this is the proof; the receiver frees it */
    bool refuted;     /* it is not */
    uint64_t effort;  /* spent on this turn, in units of about one pair of nodes folded */
} Verdict;

static inline bool verdict_is_reached(const Verdict *verdict)
{
    return verdict->machine || verdict->refuted;
}
