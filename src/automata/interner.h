#pragma once

#include "automata/alphabet.h"

/* Numbers the distinct names that a reader meets, from 0 in order of first appearance. */
typedef struct Interner Interner;

Interner *interner_new(void);
void interner_free(Interner *interner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Interner, interner_free)

/* The number of the `length` bytes at `name`, which are copied, and need no NUL after them. */
uint32_t interner_add(Interner *interner, const char *name, size_t length);
uint32_t interner_size(const Interner *interner);
const char *interner_name(const Interner *interner, uint32_t number);

/* The names as an alphabet. Turns the `count` numbers at `symbols` into its symbols; NONE stays. It may be
 * called again for another array. */
Alphabet *interner_alphabet(const Interner *interner, uint32_t *symbols, size_t count);
