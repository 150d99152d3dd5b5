#pragma once

#include "automata/sample.h"

/* Tells the user, in "key: value" lines on standard error, how far to trust a machine that was inferred from
 * `sorted`. `held` is what was kept back from it, or NULL; `held_steps` is as `holdout_cut` returns it. */
void trust_report_print(const Machine *machine, const Sample *sorted, const Sample *held,
                        uint32_t held_steps);

/* Its lines on held-out sequences, for other kinds of answer. */
void trust_report_print_holdout(uint32_t sequences, double accuracy, double one_state_accuracy);
