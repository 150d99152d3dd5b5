#pragma once

#include "automata/signals.h"

#include <string.h>

/* No symbol, state or output: an undefined transition, an unknown output, a failed look-up. */
#define NONE UINT32_MAX

/* Distinct names, numbered in `strcmp` order so that no result depends on a file's order of lines.
 * Immutable and reference-counted. */
typedef struct {
    uint32_t size;
    char **names;
    Signals *signals; /* NULL unless the symbols are values of wires. Whoever makes the alphabet sets it */
} Alphabet;

/* Copies `count` distinct names. `renumbered`, unless NULL, receives the symbol of each. */
Alphabet *alphabet_new(const char *const *names, uint32_t count, uint32_t *renumbered);
/* "0", "1", ...: so for a DFA's outputs, `alphabet_numbered(2)`, 0 rejects and 1 accepts. */
Alphabet *alphabet_numbered(uint32_t size);
Alphabet *alphabet_ref(const Alphabet *alphabet);
void alphabet_unref(Alphabet *alphabet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Alphabet, alphabet_unref)

/* The symbol called `name`, or NONE. Where there are signals, a vector of bits finds the symbol that covers
 * it. */
uint32_t alphabet_find(const Alphabet *alphabet, const char *name);

/* For each symbol of `from`, its namesake in `to` or NONE. The caller frees the array. */
uint32_t *alphabet_map(const Alphabet *from, const Alphabet *to);

/* The width in bits when all names are strings of 0 and 1 of one length, as a circuit's are; else 0. */
uint32_t alphabet_bit_width(const Alphabet *alphabet);

/* Whether the symbols are values of signals of which some bits do not matter. */
static inline bool alphabet_has_patterns(const Alphabet *alphabet)
{
    return alphabet->signals && alphabet->size && strchr(alphabet->names[0], '-');
}

/* An array of `count` times NONE, never NULL. The caller frees it. */
uint32_t *new_nones(size_t count);

/* The order of symbols, for qsort on any array of strings. */
int compare_names(const void *a, const void *b);

/* How many words have at most `length` letters; from 2^32 on, it may give UINT64_MAX. */
uint64_t words_up_to(uint32_t alphabet_size, uint32_t length);
