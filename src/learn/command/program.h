#pragma once

#include "base/keeper.h"

#include <stdatomic.h>

/* An outside program, to be run under a keeper. */
typedef struct {
    char **arguments;           /* the first is a path */
    const char *folder;         /* where it starts; removed if the caller dies */
    const char *input, *output; /* files for its standard streams; NULL for none */
    double seconds;             /* as in KeeperOrders */
    uint64_t memory_bytes;
    const atomic_int *signal;       /* optional: stop once it is not 0 */
    bool (*goes_on)(void *context); /* asked every few milliseconds */
    void *context;
} Program;

bool program_run(const Program *program, KeeperReport *report, GError **error);
