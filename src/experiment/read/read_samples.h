#pragma once

#include "experiment/read/yaml_tree.h"
#include "plan/plan.h"

/* From `samples`, and the `holdout` and `folds` of an entry, to the plan's samplings. */
typedef struct Samplings Samplings;

Samplings *samplings_new(Plan *plan);
void samplings_free(Samplings *samplings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Samplings, samplings_free)

/* Turns to an entry of `targets`. `samples` is its own or the experiment's, or NULL. */
bool samplings_enter(Samplings *samplings, const Node *entry, const Node *samples, GError **error);

/* Each Sampling that the entry gives a family, valid until the next call. */
const GPtrArray *samplings_of(Samplings *samplings, const Family *family, GError **error);
