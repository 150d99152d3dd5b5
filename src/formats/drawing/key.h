#pragma once

#include "automata/machine.h"

/* The names under which a picture shows a machine's symbols. */
typedef struct {
    char **inputs, **outputs; /* by symbol; NULL for an input that an earlier one's name stands for */
    GPtrArray *entries; /* a GStrv for each name that needs explaining: it, then the symbols that it means */
    GStringChunk *text;
} SymbolKey;

/* Shortens names of over `longest` characters, but for bits, which get a blank between signals. With
 * `grouping`, inputs that every state treats alike share a name. */
SymbolKey *symbol_key_new(const Machine *machine, uint32_t longest, bool grouping);
/* Drops the entry of an output that the picture does not show, if it has one. */
void symbol_key_drop(SymbolKey *key, uint32_t output);
void symbol_key_free(SymbolKey *key);
