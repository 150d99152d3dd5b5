#pragma once

#include "formats/document.h"

#include <stdio.h>

typedef enum {
    LIST_FIRST_OF_EACH, /* a sequence's later mistakes mostly follow from its first */
    LIST_AS_NOISE,      /* every wrong output */
} Listing;

/* Sequences, by what their first mistake is. */
typedef struct {
    uint32_t contradicted, never_seen;
} MistakeCounts;

/* Lists where the machine and the sample from the file `name` disagree, in the order of the file's lines. */
MistakeCounts mistakes_print(FILE *stream, const Document *machine, const Sample *sample, const char *name,
                             Listing listing);
