#pragma once

#include "experiment/run/schedule.h"

/* What running a selection would reuse and do, and why. */
typedef struct {
    uint64_t reused, reused_failures, to_run;
    uint64_t instances_to_run;
    GPtrArray *reasons; /* of Reason, adding up to `to_run` */
} Survey;

typedef struct {
    const char *text;
    uint64_t runs;
} Reason;

/* Compares with the experiment's latest plan in `store`, which may be NULL. Other arguments are those of
 * `schedule_new`. Fails on an instance that is to be run but cannot be drawn. Needs an `error`. */
Survey *survey_new(const Plan *plan, Store *store, const RunSelection *selection, int64_t conditions,
                   GError **error);
void survey_free(Survey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)
