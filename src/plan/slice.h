#pragma once

#include "plan/plan.h"

/* The runs of a plan that `--only`, or a plot's `only`, picks. */
typedef struct Slice Slice;

/* `conditions` are "AXIS=VALUE" texts, NULL-terminated, or NULL. A value may be a glob. A run must fit one
 * value of each axis. Fails on an axis or value that nothing in the plan has. */
Slice *slice_new(const Plan *plan, const char *const *conditions, GError **error);
void slice_free(Slice *slice);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Slice, slice_free)

bool slice_has_contender(const Slice *slice, uint32_t contender);
bool slice_has_bout(const Slice *slice, uint32_t cell, uint32_t number, uint32_t repeat);
uint64_t slice_count_instances(const Slice *slice);

/* A RunSelection's `wanted`, with the slice as its context. */
bool slice_wants(const Plan *plan, const Job *job, void *slice);
