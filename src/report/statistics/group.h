#pragma once

#include "report/statistics/matching.h"

/* The rows of a matching that agree on some axes, in the matching's order. */
typedef struct {
    const Matching *matching;
    char **values; /* one for each axis, then NULL */
    GArray *rows;  /* of uint32_t; never empty */
} Group;

/* The groups by the NULL-terminated axes of the problems, in the order of their values. Without any axis
 * there is one group with all rows, if there are any. */
GPtrArray *groups_by(const Matching *matching, const char *const *axes);

static inline uint32_t group_row(const Group *group, guint position)
{
    return g_array_index(group->rows, uint32_t, position);
}

/* Whether the row at `position` is the first of its target. */
bool group_starts_target(const Group *group, guint position);
guint group_targets(const Group *group);

/* The distinct values that the groups have on one of their axes, in order. They stay the groups'. */
GPtrArray *groups_values(const GPtrArray *groups, guint axis);
