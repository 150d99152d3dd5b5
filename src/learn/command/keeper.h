#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* Runs an outside program under a keeper: a process that adopts all of the program's descendants and kills
 * them when the program ends, passes a limit, or loses its caller. */
typedef struct {
    char **arguments;           /* the first is a path */
    const char *folder;         /* removed if the caller dies */
    const char *input, *output; /* files for its standard streams; NULL for none */
    double seconds;             /* of wall time, suspension aside; 0 for no limit */
    uint64_t memory_bytes;      /* resident, over all its processes */
    const atomic_int *signal;   /* optional: stop once it is not 0 */
} Program;

typedef enum { PROGRAM_ENDED, PROGRAM_TIMED_OUT, PROGRAM_OUT_OF_MEMORY, PROGRAM_STOPPED } Ending;

enum { OUTPUT_TAIL_BYTES = 1024 };

typedef struct {
    Ending ending;
    int wait_status;
    double seconds;                   /* of wall time, suspension aside */
    char tail[OUTPUT_TAIL_BYTES + 1]; /* of its standard error, and its output unless that went to a file */
} ProgramResult;

/* The calling process must have one thread. */
bool keeper_run(const Program *program, ProgramResult *result, GError **error);
