#pragma once

#include "report/matching.h"

/* The rows of a matching that agree on some axes, in the matching's order. */
typedef struct {
    const Matching *matching;
    char **values; /* one for each axis, then NULL */
    GArray *rows;  /* of uint32_t; never empty */
} Slice;

/* The slices by the NULL-terminated axes of the problems, in the order of their values. Without any axis there
 * is one slice with all rows, if there are any. */
GPtrArray *slices_by(const Matching *matching, const char *const *axes);

static inline uint32_t slice_row(const Slice *slice, guint position)
{
    return g_array_index(slice->rows, uint32_t, position);
}

/* Whether the row at `position` is the first of its target. */
bool slice_starts_target(const Slice *slice, guint position);
guint slice_targets(const Slice *slice);

/* The distinct values that the slices have on one of their axes, in order. They stay the slices'. */
GPtrArray *slices_values(const GPtrArray *slices, guint axis);
