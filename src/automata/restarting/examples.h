#pragma once

#include "automata/restarting/members.h"

typedef struct {
    uint32_t members;     /* words of the language */
    uint32_t near_misses; /* other words, one or two edits away from a member */
    uint32_t random_words;
    uint32_t shortest, longest;
    const Lexicon *excluded; /* optional */
} ExampleShape;

enum { MAX_EXAMPLES = 1000000 };
bool example_shape_check(uint32_t count, uint32_t longest, GError **error);

/* Half members, and of the rest half near misses. */
ExampleShape example_shape(uint32_t count, uint32_t longest);

/* Appends labelled words that are not yet in `drawn`, which receives them too. Each kind that runs out leaves
 * its share to the next. */
void examples_draw(Members *members, ExampleShape shape, Random *random, Lexicon *drawn, Requirements *out);

/* Appends every listed word. */
void examples_list(const Members *members, Requirements *out);
