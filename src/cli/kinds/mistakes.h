#pragma once

#include "automata/follow.h"
#include "formats/document.h"

#include <stdio.h>

typedef enum { LIST_FROM_START, LIST_FROM_MID_RUN, LIST_AS_NOISE } Listing;

/* Lists where the machine and the sample from the file `name` disagree, in the order of the file's lines. */
FollowCounts mistakes_print(FILE *stream, const Document *machine, const Sample *sample, const char *name,
                            Listing listing);
