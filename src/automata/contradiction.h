#pragma once

#include "automata/sample.h"

/* Two sequences that know different outputs after the same `position` inputs. */
typedef struct {
    uint32_t earlier, later;
    uint32_t position;
} Contradiction;

/* Finds the first sequence that contradicts one before it. Takes about the time of sorting the sequences,
 * and memory for each sequence but not for each step. */
bool contradiction_find(const Sample *sample, Contradiction *found);

/* Fails on a contradiction, naming both lines of the file `name` and the step. */
bool contradiction_check(const Sample *sample, const char *name, GError **error);
