#pragma once

#include "cli/kinds/inference.h"

/* Tells the user, in "key: value" lines on standard error, how far to trust an inferred machine. */
void trust_report_print(const Inference *inference);

/* Its lines on held-out sequences, for other kinds of answer. */
void trust_report_print_holdout(uint32_t sequences, double accuracy, double one_state_accuracy);
