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
const Parameter *split_parameters(void);        /* its last rows, which may also stand in an entry of files */
const Parameter *sample_count_parameters(void); /* of `samples` too, but no part of any one sample */
const Parameter *slurm_parameters(void);

typedef enum { STOP_SOLVED, STOP_COMPACT, STOP_BUDGET } Stop;
typedef enum { FEEDBACK_NONE, FEEDBACK_COUNTEREXAMPLES } Feedback;

/* The bound that the rule `max_states` gives for a target of m states: 0 for none. Fails on a bad rule. */
bool rule_max_states(const char *rule, uint32_t m, uint32_t *bound, GError **error);

/* Whether a table has the row. */
bool parameters_have(const Parameter *table, const char *name);

/* `sequences` is a number or a multiple of m. Respelling checks it, and gives each value one spelling. */
bool sequences_respell(Settings *samples, GError **error);
bool sequences_are_relative(const Settings *samples);
uint32_t sequences_for(const Settings *samples, uint32_t m);

/* Whether it states `holdout` or `folds`. */
bool sample_is_split(const Settings *samples);
