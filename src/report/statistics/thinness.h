#pragma once

#include "report/statistics/group.h"

/* Where fitting a sample says little about its target. */

/* How many runs are solved in name only: the answer gets under half of the test right, or fits a sample of
 * one class, or is too large for a sample file. */
uint64_t count_empty_solutions(const Group *group, uint32_t column);

typedef struct {
    uint64_t instances, one_class;
    uint64_t
        thin; /* the sample misses a transition, or some solved answer gets under half of the test right */
    double coverage; /* the mean share of the target's transitions that a sample takes, or NAN */
} Thinness;

Thinness thinness_of(const Group *group);

/* "thin", "one class", both or "", by what any of the instances is. */
const char *thinness_text(Thinness thinness);
