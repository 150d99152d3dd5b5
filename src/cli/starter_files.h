#pragma once

typedef struct {
    const char *path, *text;
} StarterFile;

/* experiments/ and targets/ as they were at build time, ending with a NULL path. */
extern const StarterFile STARTER_FILES[];
