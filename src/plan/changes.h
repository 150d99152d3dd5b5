#pragma once

#include "plan/plan.h"

/* How a plan differs from an earlier one, in interned words for the user. */
typedef struct {
    const char **of_contender, **of_cell; /* by position: why its earlier runs do not count, or NULL */
    uint32_t *earlier_count;              /* by cell: how many of its targets the earlier plan had */
    const char *of_experiment; /* the first difference that an edit to the user's files made, or NULL */
    const char *of_build;      /* the first that only another build of bench made, or NULL */
} PlanChanges;

PlanChanges plan_changes(const Plan *plan, const Plan *earlier);
void plan_changes_clear(PlanChanges *changes);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlanChanges, plan_changes_clear)
