#pragma once

#include "automata/restarting/language.h"

/* Labelled words of a language: `count` drawn ones, or all if that is NONE. `longest` may be NONE too. */
Language *generate_examples(const Language *language, uint32_t count, uint32_t longest, uint64_t seed,
                            GError **error);
