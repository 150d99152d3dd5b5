#pragma once

#include <stddef.h>
#include <stdint.h>

/* Made during the build by hash_sources.py. */
typedef struct {
    const char *name; /* below src/; the table is sorted by it */
    uint64_t hash;
    size_t reach_count;
    const uint16_t *reach; /* the positions of the file and of all that it leads to */
} SourceFile;

extern const SourceFile SOURCE_FILES[];
extern const size_t SOURCE_FILE_COUNT;

/* The version, compiler and options: what changes times though no source does. */
extern const char BUILD_DESCRIPTION[];

/* With "-dirty" if the sources differed from it; empty when they are not under git. */
extern const char BUILD_COMMIT[];
