#pragma once

#include "automata/machine.h"
#include "base/random.h"

/* Draws inputs that a machine defines. */
typedef struct {
    const Machine *machine;
    Random *random;
    uint32_t *first, *defined; /* state q defines the inputs defined[first[q]] to defined[first[q + 1] - 1] */
} Walker;

Walker walker_begin(const Machine *machine, Random *random);
void walker_end(Walker *walker);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walker, walker_end)

/* Extends `word` at random to `length` inputs, or until it meets a state without transitions. */
void walker_extend(const Walker *walker, GArray *word, uint32_t length);

/* A length from 0 to `longest`, as likely as it has words. */
uint32_t walker_word_length(const Walker *walker, uint32_t longest);
