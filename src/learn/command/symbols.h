#pragma once

#include "automata/sample.h"

/* Outside programs choke on the blanks, commas and brackets in a protocol's symbols, so they get numbers. */

/* `alphabet` itself if all its names are made of ASCII letters, digits and '_'; else as many numbers. Symbol
 * i of the result stands for symbol i of `alphabet`. The caller owns a reference. */
Alphabet *symbols_plain(const Alphabet *alphabet);

/* An answer to `shown`, which is `sample` under other names, in the names of `sample`. Transitions on inputs
 * that were not shown are dropped, and such outputs become unknown. */
Machine *symbols_restore(const Machine *answer, const Sample *shown, const Sample *sample);
