#pragma once

#include "plan/plot_settings.h"
#include "store/results.h"

/* What verdicts count, and when a run got there.
 *
 * A run succeeds if it is `solved`. On a language it must be `equivalent`: feedback extends each run's sample
 * in its own way, so only the language's test is the same task for all. On a sample file, which even its
 * prefix tree fits, the smallest answer that any method found stands in for the target, and the answer must
 * have under twice its states. */

/* Sets `succeeded` and `cost` in every run. */
bool successes_mark(Results *results, GError **error);

/* The size up to which an answer succeeds, if the smallest solved one has `fewest` states. NONE unless the
 * cell is a sample file's. */
uint32_t success_most_states(const Cell *cell, int64_t sequences, int64_t length, uint32_t fewest);

/* The grade of success, which tests and plots show unless told otherwise. */
Measure measure_of_success(const Results *results);

/* When a run first held an answer with a grade that its final answer has. The harness grades only the final
 * one against the target, so for those grades this is when the run came to that answer's size and errors. */
bool grade_first_reached(const Results *results, const RunResult *run, Measure grade, Milestone *reached,
                         GError **error);
