#pragma once

#include "base/settings.h"

/* The keys of an experiment file that hold values. docs/experiments.md shows how they nest. */
const Parameter *experiment_parameters(void);
/* At the top level, and in an entry of `methods`. */
const Parameter *rule_parameters(void);
const Parameter *budget_parameters(void);
const Parameter *random_target_parameters(void);
const Parameter *file_target_parameters(void);
const Parameter *sample_parameters(void);
const Parameter *slurm_parameters(void);

typedef enum { STOP_SOLVED, STOP_COMPACT, STOP_BUDGET } Stop;
typedef enum { FEEDBACK_NONE, FEEDBACK_COUNTEREXAMPLES } Feedback;

/* The bound that the rule `max_states` gives for a target of m states: 0 for none. Fails on a bad rule. */
bool rule_max_states(const char *rule, uint32_t m, uint32_t *bound, GError **error);

/* Whether a table has the row. */
bool parameters_have(const Parameter *table, const char *name);
