#pragma once

#include "report/statistics/matching.h"

/* The rows of a matching that agree on some axes, in the matching's order. */
typedef struct {
    const Matching *matching;
    char **values; /* one for each axis, then NULL */
    GArray *rows;  /* of uint32_t; never empty */
    /* What intervals and tests take as independent: the targets or, if there is only one, those of its
     * samples that are drawn apart. Repeats never are. */
    uint32_t targets, units;
    uint32_t *unit; /* by position among the rows, from 0 */
} Group;

/* The groups by the NULL-terminated axes of the problems, in the order of their values. Without any axis
 * there is one group with all rows, if there are any. */
GPtrArray *groups_by(const Matching *matching, const char *const *axes);

/* The same with values of the caller's making, such as `bout_axis` gives for the axis at `position`. */
typedef char *(*AxisReader)(const Cell *cell, const Bout *bout, const char *const *axes, size_t position);
GPtrArray *groups_by_reader(const Matching *matching, const char *const *axes, AxisReader read);

/* Whether its sample is independent of the target's others. The folds of a file overlap, and some designs
 * give the same sample every time. */
bool cell_is_drawn_by_chance(const Cell *cell);

static inline uint32_t group_row(const Group *group, guint position)
{
    return g_array_index(group->rows, uint32_t, position);
}

static inline const Bout *group_bout(const Group *group, guint position)
{
    return matching_bout(group->matching, group_row(group, position));
}

static inline const RunResult *group_run(const Group *group, guint position, uint32_t column)
{
    return matching_run(group->matching, group_row(group, position), column);
}

/* Whether two groups have the same values on their first `axes` axes. */
bool groups_agree(const Group *a, const Group *b, guint axes);

/* The distinct values that the groups have on one of their axes, in order. They stay the groups'. */
GPtrArray *groups_values(const GPtrArray *groups, guint axis);
