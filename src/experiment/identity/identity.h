#pragma once

#include "experiment/problems/problem.h"
#include "plan/plan.h"

/* Seeds follow content: no position, label, budget or fingerprint enters one. Ids cover all that a result
 * depends on. */

/* Fills in a family's seed and id, from its facts and `copy`. */
void family_identify(Family *family);

/* Fills in the ids, fingerprints and counts of a plan whose families have their ids. */
void plan_identify(Plan *plan);

uint64_t target_seed(const Plan *plan, const Job *job);
uint64_t sample_seed(const Plan *plan, const Job *job);
/* Below 2^53, so that it survives JSON and `infer --seed`. */
uint64_t run_seed(const Plan *plan, const Job *job);

RunKey run_key(const Plan *plan, const Job *job);
