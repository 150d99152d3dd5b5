#pragma once

#include "automata/restarting/language.h"
#include "formats/document.h"

/* Each fails the test unless it can read an automaton, a grammar or requirements. */
Document *parse_language(const char *text);
/* From targets/languages. */
Document *shipped_language(const char *name);

/* A word of one-character symbols, written into `letters`. */
Word spelled_word(const Alphabet *alphabet, const char *text, uint8_t *letters);
