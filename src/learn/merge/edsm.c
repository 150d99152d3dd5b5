#include "learn/merge/blue_fringe.h"
#include "learn/merge/merging.h"

static void merge_by_evidence(Fold *fold, Meter *meter)
{
    blue_fringe_run(fold, NULL, meter);
}

static bool learn(const Task *task, Search *search, GError **error)
{
    return merging_learn(merge_by_evidence, task, search, error);
}

const Method edsm_method = {
    .name = "edsm",
    .summary = "blue-fringe state merging, the merge with most evidence first",
    .parameters = (const Parameter[]){{NULL}},
    .learn = learn,
    .source = __FILE__,
};
