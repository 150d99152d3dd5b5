#pragma once

#include "automata/sample.h"

/* Tells the user, in "key: value" lines on standard error, how far to trust a machine that was inferred from
 * `sorted`. `held` is what was kept back from it, or NULL. */
void trust_report_print(const Machine *machine, const Sample *sorted, const Sample *held);
