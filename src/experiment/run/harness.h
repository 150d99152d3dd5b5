#pragma once

#include "experiment/problems/problem.h"
#include "plan/plan.h"

/* Does a plan's runs in this process, and keeps the last target and instance for the next run. */
typedef struct Harness Harness;

Harness *harness_new(const Plan *plan);
void harness_free(Harness *harness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Harness, harness_free)

/* Draws the job's instance. The error names it. */
const InstanceFacts *harness_prepare(Harness *harness, const Job *job, GError **error);

/* The prepared instance, as in ProblemKind's `view`. */
InstanceView harness_view(const Harness *harness);

/* What another process can see of a run. */
typedef struct {
    atomic_bool learning; /* the method is at work, and not the harness */
    _Atomic uint64_t evaluations;
} Vitals;

/* Runs the job's method on the prepared instance, and grades its answer. The record is valid until the next
 * run. `signal` may be NULL. */
const RunRecord *harness_run(Harness *harness, const Job *job, const atomic_int *signal, Vitals *vitals);

/* The record of a run without an answer. `facts` is NULL when its instance was never drawn. */
RunRecord run_record_blank(const Plan *plan, const Job *job, const InstanceFacts *facts);

/* Marks a run as failed after `seconds`, and charges it its whole budget. */
void run_record_fail(const Plan *plan, RunStatus status, double seconds, RunRecord *record);
