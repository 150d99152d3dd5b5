#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Processes that leave nothing behind, on Linux. */

/* Forks a keeper, which forks a worker. Returns 0 in the worker, the keeper's id in the caller, and -1 on
 * failure. Of the caller's descriptors past the standard three, the worker has only `socket`.
 * When the worker ends, the caller dies, or `process_dismiss` is called, the keeper kills all that descends
 * from it, writes the worker's wait status to `*status` (shared memory), and exits with 0.
 * Both stay in the caller's process group, so that Ctrl-Z stops them, and leave Ctrl-C and SIGTERM to it. */
pid_t process_fork_kept(int socket, int *status);

void process_dismiss(pid_t keeper);

typedef struct {
    double cpu_seconds;
    bool sleeping; /* neither running, nor waiting for a core or a disk, nor stopped */
} ProcessUsage;

bool process_usage(pid_t process, ProcessUsage *usage);
