#pragma once

#include "automata/restarting/grammar.h"
#include "base/random.h"

/* Recognises, draws and lists the words of a finished grammar, which it borrows. */
typedef struct Derivations Derivations;

/* The longest word that it handles. */
enum { LONGEST_DERIVED_WORD = 100 };

Derivations *derivations_new(const Grammar *grammar);
void derivations_free(Derivations *derivations);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Derivations, derivations_free)

bool derivations_recognise(Derivations *derivations, Word word);

bool derivations_exist(const Derivations *derivations, uint32_t length);
/* Writes a word of a length that exists. Every derivation in the normal form is as likely as any other. */
void derivations_draw(const Derivations *derivations, uint32_t length, Random *random, uint8_t *letters);

/* One bit for each word of at most `longest` letters, in the order of `word_compare`: whether the grammar
 * derives it. The caller frees the bits. */
uint64_t *derivations_list(const Derivations *derivations, uint32_t longest);

static inline bool bit_is_set(const uint64_t *bits, uint64_t index)
{
    return bits[index / 64] >> index % 64 & 1;
}

static inline void set_bit(uint64_t *bits, uint64_t index)
{
    bits[index / 64] |= (uint64_t)1 << index % 64;
}
