#pragma once

#include "experiment/plan/plan.h"

/* The runs that `--only` picks. */
typedef struct Slice Slice;

/* `conditions` are "KEY=VALUE" texts, NULL-terminated. A value may be a glob. A run must fit one value of
 * each key. Fails on a key or value that nothing in the plan has. */
Slice *slice_new(const Plan *plan, const char *const *conditions, GError **error);
void slice_free(Slice *slice);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Slice, slice_free)

/* A Selection's `wanted`, with the slice as its context. */
bool slice_wants(const Plan *plan, const Job *job, void *slice);
