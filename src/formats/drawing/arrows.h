#pragma once

#include "automata/machine.h"

/* All the transitions from one state to another. */
typedef struct {
    uint32_t from, to;
    uint64_t support;
    bool weak; /* the sample took none of them more than once */
} Arrow;

/* In the order of `from`. */
GArray *arrows_of(const Machine *machine);

/* By state, whether it is a sink: a state that accepts nothing and stays where it is on most inputs, can
 * reach only others like it, and is entered by many arrows or from another sink. The caller frees the array.
 */
bool *arrows_find_sinks(const Machine *machine, const GArray *arrows);
